use crate::prelude::*;

facade! {
    /// Exposing applications on Kubernetes.
    #[wire = "CAASFirewaller"]
    pub CaasFirewaller: model;

    v1 {
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        read bulk fn applications_config(entities: [Entity]) -> "Results": [config: Secret<Map<Value>>];
        read fn charm_info(url: Text) -> CharmInfo;
        read bulk fn is_exposed(entities: [Entity]) -> [result: bool];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_applications() -> StringsWatcher;
    }
}
