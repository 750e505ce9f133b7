use crate::prelude::*;

facade! {
    /// Finishing removals that were queued.
    pub Cleaner: model;

    v2 {
        /// Runs the pending jobs that finish the removal of things from the model.
        fn cleanup();
        /// Signals when there are jobs for `cleanup` to run.
        watch fn watch_cleanups() -> NotifyWatcher;
    }
}
