use crate::prelude::*;

facade! {
    /// Says that something changed, but not what.
    #[id = "NotifyWatcherId"]
    pub watcher NotifyWatcher: any;

    v1 {
        fn next();
        fn stop();
    }
}
