use crate::prelude::*;

facade! {
    /// The names or ids of the things that changed.
    pub watcher StringsWatcher: model;

    v1 {
        fn next() -> changes: Vec<Text>;
        fn stop();
    }
}
