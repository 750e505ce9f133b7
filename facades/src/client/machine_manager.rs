use crate::prelude::*;

facade! {
    /// Adding, removing and upgrading machines.
    pub MachineManager: model;

    v2 {
        /// Adds machines or containers, and returns their ids. Needs `write` on the model.
        bulk fn add_machines(params: [AddMachineParams]) -> machines: [machine: Text];
        /// Starts removing machines that hold no unit. Needs `write` on the model.
        bulk fn destroy_machine(entities: [Entity<MachineTag>]) -> [info: DestroyMachineInfo];
        /// Starts removing machines, and says what goes with each. Needs `write` on the model.
        #[pairs = machine_tags]
        bulk fn destroy_machine_with_params(DestroyMachinesParams) -> [info: DestroyMachineInfo];
        /// Starts removing machines, with whatever is on them. Needs `write` on the model.
        bulk fn force_destroy_machine(entities: [Entity<MachineTag>]) -> [info: DestroyMachineInfo];
        /// Waits for news of machines' upgrades, from watchers that are already running. Needs `read` on the model.
        #[no_deadline]
        bulk fn get_upgrade_series_messages(params: [UpgradeSeriesNotificationParam]) -> [result: Vec<Text>];
        /// The instance types in the model's region that meet each set of constraints. Any user of the model may call
        /// it.
        read bulk fn instance_types(constraints: [ModelInstanceTypesConstraint]) -> [InstanceTypesResult];
        /// A shell script that installs the agent on a machine added by hand. It renews that agent's password. Needs
        /// `write` on the model.
        fn provisioning_script(ProvisioningScriptParams) -> script: Secret<Text>;
        /// Tries again to start machines that failed. Needs `write` on the model.
        bulk fn retry_provisioning(RetryProvisioningArgs) -> [()];
        /// Records a new series for machines. Any user of the model may call it, but Juju 2.9 always refuses it.
        bulk fn update_machine_series(args: [UpdateChannelArg]) -> [()];
        /// Tells a machine's agents that its operating system has been upgraded. Needs `write` on the model.
        fn upgrade_series_complete(UpdateChannelArg);
        /// Readies a machine's agents for an upgrade of its operating system. Needs `write` on the model.
        fn upgrade_series_prepare(UpdateChannelArg);
        /// Checks that each machine can be upgraded, and names the units that it would affect. Needs `read` on the
        /// model.
        read bulk fn upgrade_series_validate(args: [UpdateChannelArg]) -> "Results": [unit_names: Vec<Text>];
        /// Follows each machine's upgrade. Needs `read` on the model.
        bulk watch fn watch_upgrade_series_notifications(entities: [Entity<MachineTag>]) -> [NotifyWatcher];
        change update_machine_series { - channel }
    }
    v3: v2 {}
    v4: v3 { remove provisioning_script, retry_provisioning; }
    v5: v4 {}
    v6: v5 {
        remove update_machine_series;
        change add_machines {
            + addresses.space_id, + constraints.root_disk_source, + constraints.zones,
            + hardware_characteristics.root_disk_source,
        }
        change destroy_machine_with_params { + max_wait }
        change instance_types { + value.root_disk_source, + value.zones }
    }
    v7: v6 { restore provisioning_script, retry_provisioning; }
    v8: v7 {}
    v9: v8 {
        change add_machines {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + base,
            + constraints.allocate_public_ip, + constraints.instance_role, series until "2.9",
        }
        change instance_types { + value.allocate_public_ip, + value.instance_role }
        change upgrade_series_complete { + channel, series until "2.9" }
        change upgrade_series_prepare { + channel, series until "2.9" }
        change upgrade_series_validate { + channel, series until "2.9" }
    }
    v10: v9 {
        remove destroy_machine, force_destroy_machine;
        change add_machines { + constraints.image_id since "3.3.2", + hardware_characteristics.virt_type, - series }
        change destroy_machine_with_params { + dry_run }
        change instance_types { + value.image_id since "3.3.2" }
        change upgrade_series_complete { - series }
        change upgrade_series_prepare { - series }
        change upgrade_series_validate { - series }
    }
    v11: v10 {
        remove get_upgrade_series_messages, upgrade_series_complete, upgrade_series_prepare, upgrade_series_validate,
            watch_upgrade_series_notifications;
        change add_machines { + constraints.image_id, + constraints.ip_family since "4.1" }
        change instance_types { + value.image_id, + value.ip_family since "4.1" }
    }

    /// What goes with a machine.
    struct DestroyMachineInfo {
        machine_id: Text, destroyed_containers: Vec<DestroyMachineResult>,
        /// The storage that is destroyed with it.
        destroyed_storage: Vec<Entity<StorageTag>>,
        destroyed_units: Vec<Entity<UnitTag>>,
        /// The storage that is detached and stays in the model.
        detached_storage: Vec<Entity<StorageTag>>,
    }
    /// What goes with a container, or why it cannot be removed.
    struct DestroyMachineResult { error: Option<ServerError>, info: Option<DestroyMachineInfo> }
    /// Machines to remove.
    struct DestroyMachinesParams {
        machine_tags: Vec<MachineTag>,
        /// Only says what would be removed.
        dry_run: Option<bool>,
        /// Also removes the units and containers on them, and carries on past errors.
        force: Option<bool>,
        /// Leaves the instances running in the cloud.
        keep: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// A machine, and the watcher of its upgrade.
    struct UpgradeSeriesNotificationParam {
        entity: Entity,
        /// The id of a watcher that was started on the same socket.
        watcher_id: Text,
    }
    /// What instance types must offer.
    struct ModelInstanceTypesConstraint {
        /// `None` matches every type.
        value: Option<Constraints>,
    }
    /// The machines to try again, or `all` that failed.
    struct RetryProvisioningArgs { all: bool, machines: Vec<MachineTag> }
}
