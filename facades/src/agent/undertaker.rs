use crate::prelude::*;

facade! {
    /// Removing a model that is being destroyed.
    pub Undertaker: model;

    v1 {
        /// The cloud, region and credential of each model.
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        /// A model's cloud. The wire has no way to name the model, so use `cloud_spec`.
        read fn get_cloud_spec() -> result: CloudSpec;
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// The model's life, and whether and for how long its destruction is forced.
        read fn model_info() -> result: UndertakerModelInfo;
        /// Moves a dying model on to dead. It fails while the model still has machines or applications.
        fn process_dying_model();
        /// Deletes a dead model from the controller.
        fn remove_model();
        /// Deletes the model's secrets from their backends.
        fn remove_model_secrets();
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Merges data into each entity's status.
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        /// Signals when each model's cloud or credential changes.
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        /// Signals when the model changes, as it does when its destruction starts.
        bulk watch fn watch_model() -> [NotifyWatcher];
        /// Signals when the model's machines, applications or storage come or go.
        bulk watch fn watch_model_resources() -> [NotifyWatcher];
    }

    struct UndertakerModelInfo {
        uuid: Text, name: Text, global_name: Text, is_system: bool, life: Life, controller_uuid: Text,
        destroy_timeout: Option<Duration>, force_destroyed: bool,
    }
}
