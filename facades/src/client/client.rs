use crate::prelude::*;

facade! {
    /// A model's status and history. On Juju 2 it also has much that other facades have since taken over.
    pub Client: model;

    v1 {
        /// The addresses of each node of the controller. Needs `write` on the model.
        #[wire = "APIHostPorts"]
        read fn api_host_ports() -> servers: Vec<Vec<HostPort>>;
        /// Abandons an upgrade of the model's agents. Needs `write` on the model.
        fn abort_current_upgrade();
        /// Fetches a charm from the old charm store into the model. Needs `write` on the model.
        fn add_charm(AddCharm);
        /// `add_charm` with a macaroon for the store. Needs `write` on the model.
        fn add_charm_with_authorization(AddCharmWithAuthorization);
        /// Adds machines or containers, and returns their ids. Needs `write` on the model.
        bulk fn add_machines(params: [AddMachineParams]) -> machines: [machine: Text];
        /// The same as `add_machines`. Needs `write` on the model.
        bulk fn add_machines_v2(params: [AddMachineParams]) -> machines: [machine: Text];
        /// The release of Juju that the controller runs. Needs `read` on the model.
        read fn agent_version() -> version: Version;
        /// The controller's CA certificate, in PEM. Any user of the model may call it.
        #[wire = "CACert"]
        read fn ca_cert() -> result: Bytes;
        /// Starts removing machines, by id. Needs `write` on the model.
        fn destroy_machines(DestroyMachines);
        /// The agent binaries that match. Needs `write` on the model.
        read fn find_tools(FindToolsParams) -> list: Vec<Tools>;
        /// Everything that `juju status` shows, narrowed by any patterns. Needs `read` on the model.
        read fn full_status(StatusParams) -> FullStatus;
        /// The steps that would deploy a bundle. Any user of the model may call it.
        #[error = "errors"]
        read fn get_bundle_changes(BundleChangesParams) -> changes: Vec<BundleChange>;
        /// The model's default constraints. Needs `read` on the model.
        read fn get_model_constraints() -> constraints: Constraints;
        /// Records machines that are already running, and returns their ids. Needs `write` on the model.
        bulk fn inject_machines(params: [AddMachineParams]) -> machines: [machine: Text];
        /// The model's configuration, with the source of each value. Needs `read` on the model.
        read fn model_get() -> config: Map<ConfigValue>;
        /// Describes this model. Needs `read` on the model.
        read fn model_info() -> ModelInfo;
        /// Sets keys of the model's configuration. Needs `write` on the model.
        fn model_set(config: Map<Value>);
        /// Puts keys of the model's configuration back to their defaults. Needs `write` on the model.
        fn model_unset(keys: [Text]);
        /// The users who have access to this model. Needs `read` on the model.
        read bulk fn model_user_info() -> [result: ModelUserInfo];
        /// The internal address of a unit or a machine, given by name or id. Needs `read` on the model.
        read fn private_address(target: Text) -> private_address: Text;
        /// A shell script that installs the agent on a machine added by hand. It renews that agent's password. Needs
        /// `write` on the model.
        fn provisioning_script(ProvisioningScriptParams) -> script: Secret<Text>;
        /// The external address of a unit or a machine, given by name or id. Needs `read` on the model.
        read fn public_address(target: Text) -> public_address: Text;
        /// Turns each reference to the old charm store into a full URL. Needs `write` on the model.
        #[error_form = message]
        read bulk fn resolve_charms(references: [Text]) -> urls: [url: Text];
        /// Clears a unit's failed hook. Needs `write` on the model.
        fn resolved(ResolvedArgs);
        /// Tries again to start machines that failed. Needs `write` on the model.
        bulk fn retry_provisioning(entities: [Entity<MachineTag>]) -> [()];
        /// The model's level of support. Any user of the model may call it.
        #[wire = "SLALevel"]
        read fn sla_level() -> result: Text;
        /// Starts upgrading the model's agents. Needs `write` on the model.
        fn set_model_agent_version(SetModelAgentVersion);
        /// Replaces the model's default constraints. Needs `write` on the model.
        fn set_model_constraints(SetConstraints);
        /// Sets the model's level of support. Needs `write` on the model.
        #[wire = "SetSLALevel"]
        fn set_sla_level(ModelSla);
        /// The past statuses of entities. Needs `read` on the model.
        read bulk fn status_history(requests: [StatusHistoryRequest]) -> [history: StatusHistoryEntries];
        /// Follows every change in the model. Juju 4 lists the method but cannot serve it. Needs `read` on the model.
        watch fn watch_all() -> AllWatcher;
        change add_machines { - constraints.image_id, - constraints.ip_family, - hardware_characteristics.virt_type }
        change add_machines_v2 { - constraints.image_id, - constraints.ip_family, - hardware_characteristics.virt_type }
        change inject_machines { - constraints.image_id, - constraints.ip_family, - hardware_characteristics.virt_type }
        change set_model_constraints { - constraints.image_id, - constraints.ip_family }
    }
    v2: v1 {
        change add_machines {
            + addresses.space_id since "2.7.0", + constraints.root_disk_source since "2.7.0",
            + constraints.zones since "2.7.0", + hardware_characteristics.root_disk_source since "2.7.0",
        }
        change add_machines_v2 {
            + addresses.space_id since "2.7.0", + constraints.root_disk_source since "2.7.0",
            + constraints.zones since "2.7.0", + hardware_characteristics.root_disk_source since "2.7.0",
        }
        change inject_machines {
            + addresses.space_id since "2.7.0", + constraints.root_disk_source since "2.7.0",
            + constraints.zones since "2.7.0", + hardware_characteristics.root_disk_source since "2.7.0",
        }
        change set_model_constraints { + constraints.root_disk_source since "2.7.0", + constraints.zones since "2.7.0" }
    }
    v3: v2 {
        change add_machines {
            + addresses.space_id, + constraints.root_disk_source, + constraints.zones,
            + hardware_characteristics.root_disk_source,
        }
        change add_machines_v2 {
            + addresses.space_id, + constraints.root_disk_source, + constraints.zones,
            + hardware_characteristics.root_disk_source,
        }
        change inject_machines {
            + addresses.space_id, + constraints.root_disk_source, + constraints.zones,
            + hardware_characteristics.root_disk_source,
        }
        change set_model_constraints { + constraints.root_disk_source, + constraints.zones }
    }
    v4: v3 {}
    v5: v4 {}
    v6: v5 {
        change add_machines {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + base,
            + constraints.allocate_public_ip, + constraints.instance_role,
        }
        change add_machines_v2 {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + base,
            + constraints.allocate_public_ip, + constraints.instance_role,
        }
        change find_tools { + os_type, minor until "2.9", series until "2.9" }
        change inject_machines {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + base,
            + constraints.allocate_public_ip, + constraints.instance_role,
        }
        change set_model_agent_version { + agent_stream }
        change set_model_constraints { + constraints.allocate_public_ip, + constraints.instance_role }
    }
    v7: v6 {
        remove api_host_ports, abort_current_upgrade, add_charm, add_charm_with_authorization, add_machines,
            add_machines_v2, agent_version, ca_cert, destroy_machines, get_bundle_changes, get_model_constraints,
            inject_machines, model_get, model_info, model_set, model_unset, model_user_info, private_address,
            provisioning_script, public_address, resolve_charms, resolved, retry_provisioning, sla_level,
            set_model_agent_version, set_model_constraints, set_sla_level;
        change find_tools { - minor, - series }
        change full_status { + include_storage }
    }
    v8: v7 { remove find_tools; }

    /// A charm to fetch from the old charm store.
    struct AddCharm {
        url: Text, channel: Text,
        /// Accepts a charm whose LXD profile fails validation.
        force: bool,
    }
    /// A charm to fetch from the old charm store, with a macaroon for it.
    struct AddCharmWithAuthorization {
        url: Text, channel: Text, macaroon: Option<Macaroon>,
        /// Accepts a charm whose LXD profile fails validation.
        force: bool,
    }
    /// The ids of machines to remove.
    struct DestroyMachines {
        /// Ids such as `0`, not tags.
        machine_names: Vec<Text>,
        /// Also removes the units and containers on them, and carries on past errors.
        force: bool,
    }
    /// What a status should cover. With no pattern, it covers the whole model.
    struct StatusParams {
        /// Names of applications, units or machines, in which `*` matches anything.
        patterns: Vec<Text>,
        /// Also returns the model's storage, volumes and filesystems.
        include_storage: Option<bool>,
    }
    /// A unit whose failed hook to clear.
    struct ResolvedArgs {
        unit_name: Text,
        /// Runs the failed hook again. Otherwise the hook is skipped.
        retry: bool,
    }
    /// The release to upgrade a model's agents to.
    struct SetModelAgentVersion {
        version: Version,
        /// Where agent binaries come from, such as `released` or `proposed`. By default, the model's setting.
        agent_stream: Option<Text>,
        /// Upgrades even if some agents do not run the model's current version.
        force: Option<bool>,
    }
    /// Whose history to read.
    struct StatusHistoryRequest {
        /// Such as `unit`, `workload`, `juju-unit`, `machine`, `juju-machine` or `application`.
        #[wire = "historyKind"] history_kind: Text,
        /// Not used: set the filter's `size`.
        size: i64,
        filter: StatusHistoryFilter, tag: Tag,
    }
    /// Past statuses, oldest first.
    struct StatusHistoryEntries { statuses: Vec<DetailedStatus>, error: Option<ServerError> }
    /// How far back to read. Set exactly one of `size`, `date` and `delta`.
    struct StatusHistoryFilter {
        /// How many of the latest entries to return.
        size: i64,
        /// Returns the entries since this time.
        date: Option<Timestamp>,
        /// Returns the entries that are no older than this.
        delta: Option<Duration>,
        /// Leaves out the entries that have one of these messages.
        exclude: Vec<Text>,
    }
}
