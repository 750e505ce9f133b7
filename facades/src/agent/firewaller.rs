use crate::prelude::*;

facade! {
    /// Opening and closing ports in the cloud's firewall.
    pub Firewaller: model;

    v3 {
        /// The cloud, region and credential of each model.
        read bulk fn cloud_spec(entities: [Entity]) -> [result: CloudSpec];
        /// The machine that each unit is placed on.
        read bulk fn get_assigned_machine(entities: [Entity]) -> [result: MachineTag];
        /// A model's cloud. The wire has no way to name the model, so use `cloud_spec`.
        read fn get_cloud_spec() -> result: CloudSpec;
        /// Whether each application is open to traffic from outside.
        read bulk fn get_exposed(entities: [Entity]) -> [result: bool];
        /// The subnets in which each machine has ports open.
        read bulk fn get_machine_active_subnets(entities: [Entity]) -> [result: Vec<SubnetTag>];
        /// The port ranges that are open on a machine in one subnet, each with its unit.
        read bulk fn get_machine_ports(params: [MachinePorts]) -> [ports: Vec<MachinePortRange>];
        /// The cloud's id for each machine. One that has no instance yet fails with `not provisioned`.
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// The configuration of this connection's model.
        read fn model_config() -> config: ConfigMap;
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when each model's cloud or credential changes.
        bulk watch fn watch_cloud_specs_changes(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the model's configuration changes.
        watch fn watch_for_model_config_changes() -> NotifyWatcher;
        /// Follows the ids of machines, but not containers, whose life changes or whose agent restarts.
        watch fn watch_model_machine_start_times() -> StringsWatcher;
        /// Follows the ids of machines, but not containers, as they come, die and go.
        watch fn watch_model_machines() -> StringsWatcher;
        /// Follows where in each model units open or close ports.
        bulk watch fn watch_opened_ports(entities: [Entity]) -> [StringsWatcher];
        /// Follows the names of each entity's units as they come, die and go.
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
    }
    v4: v3 {
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
        /// The networks that may reach each named service, such as `ssh`.
        read fn firewall_rules(known_services: [Text]) -> "Rules": Vec<FirewallRule>;
        /// The macaroon that authorises calls to the other model of each cross-model relation.
        read bulk fn macaroon_for_relations(entities: [Entity]) -> [result: Macaroon];
        /// Sets each relation's status and message.
        bulk fn set_relations_status(entities: [EntityStatusArgs]) -> [()];
        /// Follows the networks that this side's traffic comes from, for each relation.
        bulk watch fn watch_egress_addresses_for_relations(entities: [Entity]) -> [StringsWatcher];
        /// Follows the networks that must be let in for each cross-model relation.
        bulk watch fn watch_ingress_addresses_for_relations(entities: [Entity]) -> [StringsWatcher];
    }
    v5: v4 {
        /// Whether each machine was added by hand, and not started by the cloud.
        read bulk fn are_manually_provisioned(entities: [Entity]) -> [result: bool];
    }
    v6: v5 {
        remove get_exposed, get_machine_active_subnets, get_machine_ports;
        /// Whether each application is exposed and, by endpoint, to which spaces and networks.
        read bulk fn get_expose_info(entities: [Entity]) -> [ExposeInfoResult];
        /// The port ranges that are open on each machine, by unit.
        read bulk fn opened_machine_port_ranges(entities: [Entity])
            -> [unit_port_ranges: Map<Vec<OpenUnitPortRanges>, UnitTag>];
        /// The spaces with these ids, or all of them if none is given, with their subnets.
        read fn space_infos(space_ids: [Text]) -> space_infos: Vec<SpaceInfo>;
        /// Follows the named subnets, or all of them if none is named.
        watch fn watch_subnets(entities: [Entity]) -> StringsWatcher;
    }
    v7: v6 {
        /// The ports that must be open on every machine of the model, and to which networks.
        read fn model_firewall_rules() -> rules: Vec<IngressRule>;
        /// Signals when `model_firewall_rules` may have changed.
        watch fn watch_model_firewall_rules() -> NotifyWatcher;
    }

    struct ExposeInfoResult { exposed: bool, exposed_endpoints: Map<ExposedEndpoint> }
    struct MachinePorts { machine_tag: MachineTag, subnet_tag: SubnetTag }
    struct IngressRule { port_range: PortRange, source_cidrs: Vec<Text> }
    struct OpenUnitPortRanges { endpoint: Text, port_ranges: Vec<PortRange>, subnet_cidrs: Vec<Text> }
    struct SpaceInfo { id: Text, name: Text, provider_id: Text, subnets: Vec<Subnet> }
}
