use crate::prelude::*;

facade! {
    /// The SSH keys that a machine should accept.
    pub KeyUpdater: model;

    v1 {
        read bulk fn authorised_keys(entities: [Entity]) -> [result: Vec<Text>];
        bulk watch fn watch_authorised_keys(entities: [Entity]) -> [NotifyWatcher];
    }
}
