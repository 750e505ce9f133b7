use crate::prelude::*;

facade! {
    /// Changes in a relation between models.
    pub watcher RemoteRelationWatcher: model;

    v1 {
        fn next() -> changes: RemoteRelationChangeEvent;
        fn stop();
    }
}
