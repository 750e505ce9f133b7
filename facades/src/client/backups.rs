use crate::prelude::*;

facade! {
    /// Backups of the controller. It is served on the controller's own model.
    pub Backups: model;

    v1 {
        /// Makes a backup on the controller's disk, however long that takes.
        #[no_deadline]
        fn create(BackupsCreateArgs) -> BackupsMetadataResult;
        /// Ends the state that `prepare_restore` began.
        fn finish_restore();
        /// Describes one stored backup.
        read fn info(id: Text) -> BackupsMetadataResult;
        /// Describes every stored backup.
        read fn list() -> list: Vec<BackupsMetadataResult>;
        /// Makes the controller refuse changes, ahead of a restore.
        fn prepare_restore();
        /// Replaces the controller's state with a stored backup.
        #[no_deadline]
        fn restore(backup_id: Text);
        change create { keep_copy until "2.5" }
    }
    v2: v1 {
        /// Deletes stored backups.
        bulk fn remove(ids: [Text]) -> [()];
    }
    v3: v2 {
        remove finish_restore, prepare_restore;
        change create { - keep_copy }
    }

    /// Options for a backup.
    struct BackupsCreateArgs { notes: Text, no_download: bool, keep_copy: bool }
    /// A backup, and the controller that it was made from.
    struct BackupsMetadataResult {
        id: Text, checksum: Text, checksum_format: Text, size: i64, stored: Option<Timestamp>,
        started: Option<Timestamp>, finished: Option<Timestamp>, notes: Text, model: Text, machine: Text,
        hostname: Text, version: Version, base: Text, filename: Text, format_version: i64, controller_uuid: Text,
        controller_machine_id: Text, controller_machine_inst_id: Text, ha_nodes: i64, series: Text, ca_cert: Text,
        ca_private_key: Secret<Text>,
    }
}
