use crate::prelude::*;

facade! {
    /// The volume attachments that changed.
    pub watcher VolumeAttachmentsWatcher: model;

    v2 {
        fn next() -> changes: Vec<MachineStorageId>;
        fn stop();
    }
}
