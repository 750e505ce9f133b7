use crate::prelude::*;

facade! {
    /// A machine's side of an upgrade of its operating system.
    pub UpgradeSeries: model;

    v1 {
        /// Records each machine's new operating system, and ends its upgrade.
        bulk fn finish_upgrade_series(args: [UpdateChannelArg]) -> [()];
        /// How far each machine has come in an upgrade of its operating system.
        read bulk fn machine_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        /// Keeps the leaders of the applications on the caller's machine from changing during its upgrade.
        fn pin_machine_applications() -> results: Vec<PinApplicationResult>;
        /// The applications whose leaders may not change, each with the entities that asked for that.
        read fn pinned_leadership() -> result: Map<Vec<Text>>;
        /// Records how far each machine has come in an upgrade of its operating system.
        bulk fn set_machine_status(params: [UpgradeSeriesStatusParam]) -> [()];
        /// Records how far each unit has come in an upgrade of its machine's operating system.
        bulk fn set_upgrade_series_unit_status(params: [UpgradeSeriesStatusParam]) -> [()];
        /// Tells each machine's units to run their hooks for the end of the upgrade.
        bulk fn start_unit_completion(UpgradeSeriesStartUnitCompletionParam) -> [()];
        /// The series that each machine is being upgraded to.
        read bulk fn target_series(entities: [Entity]) -> [result: Text];
        /// The units on each machine that have finished their hooks for the end of the upgrade.
        read bulk fn units_completed(entities: [Entity]) -> [entities: Vec<Entity>];
        /// The units on each machine that have finished their hooks for the start of the upgrade.
        read bulk fn units_prepared(entities: [Entity]) -> [entities: Vec<Entity>];
        /// Undoes `pin_machine_applications`.
        fn unpin_machine_applications() -> results: Vec<PinApplicationResult>;
        /// How far each unit has come in an upgrade of its machine's operating system.
        read bulk fn upgrade_series_unit_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        /// Signals each step of an upgrade of the machine's operating system.
        bulk watch fn watch_upgrade_series_notifications(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        /// The series that Juju has on record for each machine, which may differ from what it runs.
        read bulk fn current_series(entities: [Entity]) -> [result: Text];
    }
    v3: v2 {
        /// Records the status of each machine's instance.
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        change finish_upgrade_series { series until "2.9", + channel since "2.9.43" }
    }
    v4: v3 {
        remove current_series, target_series;
        change finish_upgrade_series { - series }
    }

    struct UpgradeSeriesStartUnitCompletionParam { entities: Vec<Entity>, message: Text }
    struct PinApplicationResult { application_name: Text, error: Option<ServerError> }
}
