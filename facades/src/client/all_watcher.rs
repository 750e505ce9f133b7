use crate::prelude::*;

facade! {
    /// Every change in one model, as batches of deltas. Juju 4 does not have it.
    #[first_event = next]
    pub watcher AllWatcher: model;

    v1 {
        fn next() -> deltas: Vec<Delta>;
        fn stop();
    }
    v2: v1 {}
    v3: v2 {}
}
