use crate::prelude::*;

facade! {
    /// Deploying, configuring, relating, scaling and removing applications.
    pub Application: model;

    v1 {
        /// Relates two endpoints, and returns the end that each application takes. Needs `write` on the model.
        fn add_relation(AddRelation) -> endpoints: Map<CharmRelation>;
        /// Adds units to an application on machines, and returns their names. Needs `write` on the model.
        fn add_units(AddApplicationUnits) -> units: Vec<Text>;
        /// Each application's charm, constraints, bindings and exposure. Needs `read` on the model.
        read bulk fn applications_info(entities: [Entity<ApplicationTag>]) -> [result: ApplicationInfo];
        /// The names of an application's endpoints. Needs `read` on the model.
        read fn charm_relations(application: Text) -> charm_relations: Vec<Text>;
        /// Adds offers to the model as remote applications, from what `ApplicationOffers::get_consume_details`
        /// returned. Needs `write` on the model.
        bulk fn consume(args: [ConsumeApplicationArg]) -> [()];
        /// Creates applications from charms that the model already holds. Needs `write` on the model.
        bulk fn deploy(applications: [ApplicationDeploy]) -> [()];
        /// Starts removing one application, by name. Needs `write` on the model.
        fn destroy(application: Text);
        /// `destroy_application` before version 5, which has no options. Needs `write` on the model.
        #[wire = "DestroyApplication"]
        bulk fn destroy_application_by_tag(entities: [Entity<ApplicationTag>]) -> [info: DestroyApplicationInfo];
        /// Starts removing remote applications. Needs `write` on the model.
        bulk fn destroy_consumed_applications(applications: [DestroyConsumedApplicationParams]) -> [()];
        /// Starts removing a relation, named by its endpoints or else by its id. Needs `write` on the model.
        fn destroy_relation(DestroyRelation);
        /// `destroy_unit` before version 5, which has no options. Needs `write` on the model.
        #[wire = "DestroyUnit"]
        bulk fn destroy_unit_by_tag(entities: [Entity<UnitTag>]) -> [info: DestroyUnitInfo];
        /// Starts removing units, by name. Needs `write` on the model.
        fn destroy_units(unit_names: [Text]);
        /// Lets traffic from outside reach the ports that an application has opened. Needs `write` on the model.
        fn expose(ApplicationExpose);
        /// An application's options, each with its value, default and description. Needs `read` on the model.
        read fn get(ApplicationGet) -> ApplicationGetResults;
        /// The URL of the charm that an application runs. Needs `write` on the model.
        #[wire = "GetCharmURL"]
        read fn get_charm_url(ApplicationGet) -> result: Text;
        /// `get_constraints` before version 5, for one application. Needs `read` on the model.
        #[wire = "GetConstraints"]
        read fn get_constraints_by_name(application: Text) -> constraints: Constraints;
        /// Waits for news of a change of LXD profile, from a watcher that is already running. Who may call it has not
        /// been checked, since only Juju 2.7 or earlier has it.
        #[wire = "GetLXDProfileUpgradeMessages", no_deadline]
        bulk fn get_lxd_profile_upgrade_messages(LxdProfileUpgradeMessages) -> args: [LxdProfileUpgradeMessagesResult];
        /// Binds endpoints to spaces, and leaves the other bindings as they are. Needs `write` on the model.
        bulk fn merge_bindings(args: [ApplicationMergeBindings]) -> [()];
        /// Sets some of the charm's options. Needs `write` on the model.
        fn set(ApplicationSet);
        /// Refreshes an application to a charm that the model already holds. Needs `write` on the model.
        fn set_charm(ApplicationSetCharm);
        /// Starts applying a new charm's LXD profile to an application's machines. Needs `write` on the model.
        fn set_charm_profile(ApplicationSetCharmProfile);
        /// Sets options of the charm and of the application itself, such as `trust`. Needs `write` on the model.
        bulk fn set_configs("Args": [ConfigSet]) -> [()];
        /// Replaces the constraints for an application's future machines. Needs `write` on the model.
        fn set_constraints(SetConstraints);
        /// Sets the credentials with which applications send metrics. Needs `write` on the model.
        bulk fn set_metric_credentials(creds: [ApplicationMetricCredential]) -> [()];
        /// Suspends or resumes relations with other models. Needs `write` on the model.
        bulk fn set_relations_suspended(args: [RelationSuspendedArg]) -> [()];
        /// Closes an application to outside traffic, on some endpoints or on all. Needs `write` on the model.
        fn unexpose(ApplicationUnexpose);
        /// Puts some of the charm's options back to their defaults. Needs `write` on the model.
        fn unset(ApplicationUnset);
        /// Changes an application's charm, options, constraints and minimum size in one call. Needs `write` on the
        /// model.
        fn update(ApplicationUpdate);
        /// Follows a change of an application's LXD profile. Who may call it has not been checked, since only Juju 2.7
        /// or earlier has it.
        #[wire = "WatchLXDProfileUpgradeNotifications"]
        watch fn watch_lxd_profile_upgrade_notifications(tag: ApplicationTag) -> NotifyWatcher;
        change consume {
            - spaces.subnets.fan_info, - spaces.subnets.id, - spaces.subnets.is_public, - spaces.subnets.space_id,
        }
        change deploy { charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9" }
        change set_charm {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
        }
        change update {
            - constraints.allocate_public_ip, - constraints.image_id, - constraints.instance_role,
            - constraints.ip_family,
        }
    }
    v2: v1 {}
    v3: v2 {}
    v4: v3 {}
    v5: v4 {
        remove destroy_application_by_tag, destroy_unit_by_tag, get_constraints_by_name;
        /// Starts removing applications, and says what goes with each. Needs `write` on the model.
        bulk fn destroy_application(applications: [DestroyApplicationParams]) -> [info: DestroyApplicationInfo];
        /// Starts removing units, and says what becomes of their storage. Needs `write` on the model.
        bulk fn destroy_unit(units: [DestroyUnitParams]) -> [info: DestroyUnitInfo];
        /// The charm's options for each application. Needs `read` on the model.
        read bulk fn get_config(entities: [Entity<ApplicationTag>]) -> "Results": [config: Secret<Map<Value>>];
        /// The constraints of each application. Needs `read` on the model.
        read bulk fn get_constraints(entities: [Entity<ApplicationTag>]) -> [constraints: Constraints];
        /// Sets the series for each application's future units. Needs `write` on the model.
        bulk fn update_application_series(args: [UpdateChannelArg]) -> [()];
        change update_application_series { - channel }
    }
    v6: v5 {
        /// `charm_config` before version 9, which cannot name a branch. Needs `read` on the model.
        #[wire = "CharmConfig"]
        read bulk fn charm_config_by_tag(entities: [Entity<ApplicationTag>]) -> "Results": [config: Secret<Map<Value>>];
        /// Clears failed hooks, with or without running them again. Needs `write` on the model.
        bulk fn resolve_unit_errors(UnitsResolved) -> [()];
        /// Sets options of the charm and of the application itself. `set_configs` replaced it. Needs `write` on the
        /// model.
        bulk fn set_applications_config("Args": [ApplicationConfigSet]) -> [()];
        /// Puts options of the charm and of the application back to their defaults. Needs `write` on the model.
        bulk fn unset_applications_config("Args": [ApplicationUnset]) -> [()];
        change add_units { + policy }
        change deploy { + policy }
    }
    v7: v6 { change deploy { + devices } }
    v8: v7 {
        /// Sets or shifts the number of units of applications on Kubernetes. Needs `write` on the model.
        bulk fn scale_applications(applications: [ScaleApplicationParams]) -> [info: ScaleApplicationInfo];
    }
    v9: v8 {
        remove charm_config_by_tag, get_lxd_profile_upgrade_messages, set_charm_profile,
            watch_lxd_profile_upgrade_notifications;
        /// The charm's options for each application, on a branch if one is named. Needs `read` on the model.
        read bulk fn charm_config(args: [ApplicationGet]) -> "Results": [config: Secret<Map<Value>>];
    }
    v10: v9 {}
    v11: v10 {
        change deploy { + constraints.root_disk_source, + constraints.zones }
        change destroy_consumed_applications { + force, + max_wait }
        change destroy_relation { + force, + max_wait }
        change get { + branch }
        change get_charm_url { + branch }
        change set { + branch }
        change set_charm { + endpoint_bindings, + generation }
        change set_constraints { + constraints.root_disk_source, + constraints.zones }
        change unset { + branch }
        change update { + constraints.root_disk_source, + constraints.zones, + generation }
        change destroy_application { + force, + max_wait }
        change destroy_unit { + force, + max_wait }
        change set_applications_config { + generation }
        change unset_applications_config { + branch }
        change scale_applications { + force, + scale_change }
    }
    v12: v11 {
        /// Each unit's addresses, ports, leadership and relation data. Any user of the model may call it.
        read bulk fn units_info(entities: [Entity<UnitTag>]) -> [result: UnitInfo];
    }
    v13: v12 {
        remove set_applications_config, update;
        /// The charm that an application runs, and where it came from. Needs `write` on the model, or on Juju 4 `read`.
        #[wire = "GetCharmURLOrigin"]
        read fn get_charm_url_origin(ApplicationGet) -> Result<CharmUrlOriginResult>;
    }
    v14: v13 {
        /// The name of an application's leader unit. Any user of the model may call it.
        read fn leader(tag: ApplicationTag) -> result: Text;
    }
    v15: v14 {
        remove update_application_series;
        /// Resolves Charmhub charms and deploys them. An item has failed if its `errors` are not empty. Needs `write`
        /// on the model.
        fn deploy_from_repository("Args": [DeployFromRepositoryArg]) -> "Results": Vec<DeployFromRepositoryResult>;
        /// Sets the base for each application's future units. Needs `write` on the model.
        bulk fn update_application_base(args: [UpdateChannelArg]) -> [()];
        change deploy {
            + charm_origin, + constraints.allocate_public_ip, + constraints.instance_role, + force, series until "2.9",
        }
        change expose { + exposed_endpoints }
        change set_charm { + charm_origin, force_series until "2.9" }
        change set_constraints { + constraints.allocate_public_ip, + constraints.instance_role }
        change unexpose { + exposed_endpoints }
        change update_application_base { series until "2.9" }
    }
    v16: v15 { remove get_charm_url, set, unset; }
    v17: v16 {
        remove destroy, destroy_units;
        change deploy { - charm_origin.channel, - charm_origin.os, - charm_origin.series, - series }
        change destroy_application { + dry_run }
        change destroy_unit { + dry_run }
        change set_charm {
            + force_base, - charm_origin.channel, - charm_origin.os, - charm_origin.series, - force_series,
        }
        change update_application_base { - series }
    }
    v18: v17 {}
    v19: v18 {
        change consume { bindings until "3.3", spaces until "3.3" }
        change deploy { + constraints.image_id }
        change set_constraints { + constraints.image_id }
    }
    v20: v19 {}
    v21: v20 {}
    v22: v21 {
        /// The storage that each application's new units get. Needs `read` on the model.
        #[error = "Error"]
        read bulk fn get_application_storage(entities: [Entity<ApplicationTag>])
            -> [storage_constraints: Map<StorageConstraints>];
        /// Changes the storage that each application's new units get. Needs `write` on the model.
        bulk fn update_application_storage(storage_updates: [ApplicationStorageUpdate]) -> [()];
        change consume { - bindings, - spaces }
        change deploy { + constraints.ip_family since "4.1" }
        change deploy_from_repository { + constraints.ip_family since "4.1" }
        change scale_applications { + attach_storage }
        change set_constraints { + constraints.ip_family since "4.1" }
    }
}
