use crate::prelude::*;

facade! {
    /// A machine's side of an upgrade of its operating system.
    pub UpgradeSeries: model;

    v1 {
        bulk fn finish_upgrade_series(args: [UpdateChannelArg]) -> [()];
        read bulk fn machine_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        fn pin_machine_applications() -> results: Vec<PinApplicationResult>;
        read fn pinned_leadership() -> result: Map<Vec<Text>>;
        bulk fn set_machine_status(params: [UpgradeSeriesStatusParam]) -> [()];
        bulk fn set_upgrade_series_unit_status(params: [UpgradeSeriesStatusParam]) -> [()];
        bulk fn start_unit_completion(UpgradeSeriesStartUnitCompletionParam) -> [()];
        read bulk fn target_series(entities: [Entity]) -> [result: Text];
        read bulk fn units_completed(entities: [Entity]) -> [entities: Vec<Entity>];
        read bulk fn units_prepared(entities: [Entity]) -> [entities: Vec<Entity>];
        fn unpin_machine_applications() -> results: Vec<PinApplicationResult>;
        read bulk fn upgrade_series_unit_status(entities: [Entity]) -> [UpgradeSeriesStatusResult];
        bulk watch fn watch_upgrade_series_notifications(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        read bulk fn current_series(entities: [Entity]) -> [result: Text];
    }
    v3: v2 {
        bulk fn set_instance_status(entities: [EntityStatusArgs]) -> [()];
        change finish_upgrade_series { + channel, series until "2.9" }
    }
    v4: v3 {
        remove current_series, target_series;
        change finish_upgrade_series { - series }
    }

    struct UpgradeSeriesStartUnitCompletionParam { entities: Vec<Entity>, message: Text }
    struct PinApplicationResult { application_name: Text, error: Option<ServerError> }
}
