use crate::prelude::*;

facade! {
    /// The volume attachment plans that changed.
    pub watcher VolumeAttachmentPlansWatcher: model;

    v1 {
        fn next() -> changes: Vec<MachineStorageId>;
        fn stop();
    }
}
