use crate::prelude::*;

facade! {
    /// The tags of the entities that changed.
    pub watcher EntityWatcher: model;

    v2 {
        fn next() -> changes: Vec<Tag>;
        fn stop();
    }
}
