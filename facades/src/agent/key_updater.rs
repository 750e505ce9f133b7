use crate::prelude::*;

facade! {
    /// The SSH keys that a machine should accept.
    pub KeyUpdater: model;

    v1 {
        /// The public SSH keys that may log in to each machine.
        read bulk fn authorised_keys(entities: [Entity]) -> [result: Vec<Text>];
        /// Signals when the SSH keys that may log in to each machine may have changed.
        bulk watch fn watch_authorised_keys(entities: [Entity]) -> [NotifyWatcher];
    }
}
