use crate::prelude::*;

facade! {
    /// The secrets that have a new revision.
    pub watcher SecretsRevisionWatcher: model;

    v1 {
        fn next() -> changes: Vec<SecretRevisionChange>;
        fn stop();
    }
}
