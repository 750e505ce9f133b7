use crate::prelude::*;

facade! {
    /// Backups of the controller. It is served on the controller's own model.
    pub Backups: model;

    v1 {
        /// Makes a backup on the controller's disk, however long that takes. Needs `superuser`. Juju 4.1 lists it but
        /// refuses it.
        #[no_deadline]
        fn create(BackupsCreateArgs) -> BackupsMetadataResult;
        /// Ends the state that `prepare_restore` began. Needs `superuser`.
        fn finish_restore();
        /// Describes one stored backup. Needs `superuser`.
        read fn info(id: Text) -> BackupsMetadataResult;
        /// Describes every stored backup. Needs `superuser`.
        read fn list() -> list: Vec<BackupsMetadataResult>;
        /// Makes the controller refuse changes, ahead of a restore. Needs `superuser`.
        fn prepare_restore();
        /// Replaces the controller's state with a stored backup. Needs `superuser`.
        #[no_deadline]
        fn restore(backup_id: Text);
        change create { keep_copy until "2.5" }
    }
    v2: v1 {
        /// Deletes stored backups. Needs `superuser`.
        bulk fn remove(ids: [Text]) -> [()];
        change create { keep_copy until "2.8" }
    }
    v3: v2 {
        remove finish_restore, prepare_restore;
        change create { - keep_copy }
    }

    /// Options for a backup.
    struct BackupsCreateArgs {
        /// Free text to store with the backup.
        notes: Text,
        /// Says that the client will not download the archive.
        no_download: bool,
        /// Keeps the archive in the controller's database as well.
        keep_copy: bool,
    }
    /// A backup, and the controller that it was made from.
    struct BackupsMetadataResult {
        id: Text, checksum: Text,
        /// How `checksum` was computed and encoded.
        checksum_format: Text,
        /// In bytes.
        size: i64,
        stored: Option<Timestamp>, started: Option<Timestamp>, finished: Option<Timestamp>, notes: Text,
        /// The UUID of the controller's model.
        model: Text,
        /// The id of the machine that made it.
        machine: Text,
        hostname: Text,
        /// The release of Juju that made it.
        version: Version,
        /// The operating system of that machine, such as `ubuntu@22.04`.
        base: Text,
        /// The archive's path on that machine, by which it is downloaded.
        filename: Text,
        /// The version of the archive's layout. It is 0 for the oldest.
        format_version: i64,
        controller_uuid: Text, controller_machine_id: Text,
        /// The cloud's id for that machine.
        controller_machine_inst_id: Text,
        /// How many nodes the controller had.
        ha_nodes: i64,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        /// In PEM.
        ca_cert: Text,
        ca_private_key: Secret<Text>,
    }
}
