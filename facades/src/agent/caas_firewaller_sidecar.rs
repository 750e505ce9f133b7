use crate::prelude::*;

facade! {
    /// Exposing sidecar applications on Kubernetes.
    #[wire = "CAASFirewallerSidecar"]
    pub CaasFirewallerSidecar: model;

    v1 {
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        read bulk fn applications_config(entities: [Entity]) -> "Results": [config: Secret<Map<Value>>];
        read fn charm_info(url: Text) -> CharmInfo;
        read bulk fn get_opened_ports(tag: Tag) -> [application_port_ranges: Vec<ApplicationOpenedPorts>];
        read bulk fn is_exposed(entities: [Entity]) -> [result: bool];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_applications() -> StringsWatcher;
        bulk watch fn watch_opened_ports(entities: [Entity]) -> [StringsWatcher];
    }
}
