use crate::prelude::*;

facade! {
    /// The source controller's side of a migration.
    pub MigrationMaster: model;

    v1 {
        fn export() -> SerializedModel;
        read fn migration_status() -> MasterMigrationStatus;
        read fn minion_reports() -> MinionReports;
        read fn model_info() -> MigrationModelInfo;
        #[since = "2.9.43"]
        fn prechecks(target_controller_version: Version);
        /// `prechecks` without the target's release, which Juju 2.5 does not take.
        #[wire = "Prechecks"]
        fn prechecks_without_version();
        fn reap();
        fn set_phase(phase: Text);
        fn set_status_message(message: Text);
        read fn source_controller_info() -> MigrationSourceInfo;
        watch fn watch() -> NotifyWatcher;
        watch fn watch_minion_reports() -> NotifyWatcher;
    }
    v2: v1 {
        fn process_relations(controller_alias: Text);
    }
    v3: v2 {
        read fn minion_report_timeout() -> result: Text;
    }
    v4: v3 { remove export, process_relations, source_controller_info; }
    v5: v4 {}

    struct MasterMigrationStatus {
        spec: MigrationSpec, migration_id: Text, phase: Text, phase_changed_time: Option<Timestamp>,
    }
    struct MinionReports {
        migration_id: Text, phase: Text, success_count: i64, unknown_count: i64, unknown_sample: Vec<Tag>,
        failed: Vec<Tag>,
    }
    struct MigrationSourceInfo {
        local_related_models: Vec<Text>, controller_tag: ControllerTag, addrs: Vec<Text>, ca_cert: Text,
        controller_alias: Text,
    }
}
