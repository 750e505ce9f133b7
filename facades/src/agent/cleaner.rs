use crate::prelude::*;

facade! {
    /// Finishing removals that were queued.
    pub Cleaner: model;

    v2 {
        fn cleanup();
        watch fn watch_cleanups() -> NotifyWatcher;
    }
}
