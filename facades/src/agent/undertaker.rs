use crate::prelude::*;

facade! {
    /// Removing a model that is being destroyed.
    pub Undertaker: model;

    v1 {
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        read fn get_cloud_spec() -> result: CloudSpec;
        read fn model_config() -> config: ConfigMap;
        read fn model_info() -> result: UndertakerModelInfo;
        fn process_dying_model();
        fn remove_model();
        fn remove_model_secrets();
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        bulk watch fn watch_model() -> [NotifyWatcher];
        bulk watch fn watch_model_resources() -> [NotifyWatcher];
    }

    struct UndertakerModelInfo {
        uuid: Text, name: Text, global_name: Text, is_system: bool, life: Life, controller_uuid: Text,
        destroy_timeout: Option<Duration>, force_destroyed: bool,
    }
}
