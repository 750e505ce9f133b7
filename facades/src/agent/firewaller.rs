use crate::prelude::*;

facade! {
    /// Opening and closing ports in the cloud's firewall.
    pub Firewaller: model;

    v3 {
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        read bulk fn get_assigned_machine(entities: [Entity]) -> [result: MachineTag];
        read fn get_cloud_spec() -> result: CloudSpec;
        read bulk fn get_exposed(entities: [Entity]) -> [result: bool];
        read bulk fn get_machine_active_subnets(entities: [Entity]) -> [result: Vec<SubnetTag>];
        read bulk fn get_machine_ports(params: [MachinePorts]) -> [ports: Vec<MachinePortRange>];
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        read fn model_config() -> config: ConfigMap;
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        watch fn watch_model_machines() -> StringsWatcher;
        bulk watch fn watch_opened_ports(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }
    v4: v3 {
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
        read fn firewall_rules(known_services: [Text]) -> "Rules": Vec<FirewallRule>;
        read bulk fn macaroon_for_relations(entities: [Entity]) -> [result: Macaroon];
        bulk fn set_relations_status(entities: [EntityStatusArgs]) -> [()];
        bulk watch fn watch_egress_addresses_for_relations(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_ingress_addresses_for_relations(entities: [Entity]) -> [StringsWatcher];
    }
    v5: v4 {
        read bulk fn are_manually_provisioned(entities: [Entity]) -> [result: bool];
    }
    v6: v5 {
        remove get_exposed, get_machine_active_subnets, get_machine_ports;
        read bulk fn get_expose_info(entities: [Entity]) -> [ExposeInfoResult];
        read bulk fn opened_machine_port_ranges(entities: [Entity])
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRanges>, UnitTag>];
        read fn space_infos(space_ids: [Text]) -> space_infos: Vec<SpaceInfo>;
        watch fn watch_subnets(entities: [Entity]) -> StringsWatcher;
    }
    v7: v6 {
        read fn model_firewall_rules() -> rules: Vec<IngressRule>;
        watch fn watch_model_firewall_rules() -> NotifyWatcher;
    }

    struct ExposeInfoResult { exposed: bool, exposed_endpoints: Map<ExposedEndpoint> }
    struct MachinePorts { machine_tag: MachineTag, subnet_tag: SubnetTag }
    struct IngressRule { port_range: PortRange, source_cidrs: Vec<Text> }
    struct OpenUnitPortRanges { endpoint: Text, port_ranges: Vec<PortRange>, subnet_cidrs: Vec<Text> }
    struct SpaceInfo { id: Text, name: Text, provider_id: Text, subnets: Vec<Subnet> }
}
