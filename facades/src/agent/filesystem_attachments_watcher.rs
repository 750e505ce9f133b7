use crate::prelude::*;

facade! {
    /// The filesystem attachments that changed.
    pub watcher FilesystemAttachmentsWatcher: model;

    v2 {
        fn next() -> changes: Vec<MachineStorageId>;
        fn stop();
    }
}
