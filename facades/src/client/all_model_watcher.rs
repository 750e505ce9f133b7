use crate::prelude::*;

facade! {
    /// Every change in every model, as batches of deltas. Juju 4 does not have it.
    #[first_event = next]
    pub watcher AllModelWatcher: controller;

    v2 {
        fn next() -> deltas: Vec<Delta>;
        fn stop();
    }
    v3: v2 {}
    v4: v3 {}
}
