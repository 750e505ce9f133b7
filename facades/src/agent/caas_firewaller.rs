use crate::prelude::*;

facade! {
    /// Exposing applications on Kubernetes.
    #[wire = "CAASFirewaller"]
    pub CaasFirewaller: model;

    v1 {
        /// The metadata, options and actions of the charm that an application runs.
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        /// The options of each application itself, not of its charm.
        read bulk fn applications_config(entities: [Entity]) -> "Results": [config: Secret<Map<Value>>];
        /// The metadata, options and actions of a charm that the model holds.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Whether each application is open to traffic from outside.
        read bulk fn is_exposed(entities: [Entity]) -> [result: bool];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the names of applications whose life changes.
        watch fn watch_applications() -> StringsWatcher;
    }
}
