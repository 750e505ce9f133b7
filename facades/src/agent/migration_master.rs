use crate::prelude::*;

facade! {
    /// The source controller's side of a migration.
    pub MigrationMaster: model;

    v1 {
        /// The whole model in serialised form, with the charms, agent binaries and resources that it uses.
        fn export() -> SerializedModel;
        /// The target and the phase of the model's latest migration.
        read fn migration_status() -> MasterMigrationStatus;
        /// Which agents have succeeded, failed or not yet answered in the current phase.
        read fn minion_reports() -> MinionReports;
        /// The model's name, owner and versions, which the target checks before a migration.
        read fn model_info() -> MigrationModelInfo;
        /// Checks that the model and this controller are ready for a migration to a controller of this version.
        #[since = "2.9.43"]
        fn prechecks(target_controller_version: Version);
        /// `prechecks` without the target's release, which Juju 2.5 does not take.
        #[wire = "Prechecks"]
        fn prechecks_without_version();
        /// Deletes the model from this controller, after it has moved to another.
        fn reap();
        /// Moves the running migration to another phase, such as `IMPORT` or `ABORT`.
        fn set_phase(phase: Text);
        /// Sets the progress message that users see for the running migration.
        fn set_status_message(message: Text);
        /// How the target can reach this controller, and which models here are related to the one that moves.
        read fn source_controller_info() -> MigrationSourceInfo;
        /// Signals when a migration of the model starts.
        watch fn watch() -> NotifyWatcher;
        /// Signals when an agent reports on the current phase.
        watch fn watch_minion_reports() -> NotifyWatcher;
    }
    v2: v1 {
        /// Lets the controller update the model's cross-model relations after the export.
        fn process_relations(controller_alias: Text);
    }
    v3: v2 {
        /// How long to wait for the agents' reports in each phase, as a Go duration such as `15m0s`.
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
