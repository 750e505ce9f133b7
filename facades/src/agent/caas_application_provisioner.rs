use crate::prelude::*;

facade! {
    /// Creating and scaling the pods of sidecar applications.
    #[wire = "CAASApplicationProvisioner"]
    pub CaasApplicationProvisioner: model;

    v1 {
        /// The metadata, options and actions of the charm that an application runs.
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        /// The container images that each application has as resources, with their registry logins.
        #[wire = "ApplicationOCIResources"]
        read bulk fn application_oci_resources(entities: [Entity]) -> [result: CaasApplicationOciResources];
        /// Removes the units whose pods no longer exist after an application was scaled down.
        #[wire = "CAASApplicationGarbageCollect"]
        bulk fn caas_application_garbage_collect(args: [CaasApplicationGarbageCollectArg]) -> [()];
        /// The metadata, options and actions of a charm that the model holds.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Records that nothing of each application is left in the cluster.
        bulk fn clear_applications_resources(entities: [Entity]) -> [()];
        /// Starts removing units when their application scales down.
        bulk fn destroy_units(units: [DestroyUnitParams]) -> [info: DestroyUnitInfo];
        /// The filesystems to create for an application's pods.
        read fn filesystem_provisioning_info(tag: Tag) -> CaasApplicationFilesystemProvisioningInfo;
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Settings for the provisioner itself, such as the applications that it must not manage.
        read fn provisioner_config() -> provisioner_config: CaasApplicationProvisionerConfig;
        /// The images, constraints, storage and scale that each application's pods are made from.
        read bulk fn provisioning_info(entities: [Entity]) -> [CaasApplicationProvisioningInfo];
        /// Whether an application is being scaled, and to how many units.
        read fn provisioning_state(tag: Tag) -> provisioning_state: CaasApplicationProvisioningState;
        /// Makes each entity dead, and then deletes it from the model.
        bulk fn remove(entities: [Entity]) -> [()];
        /// Sets the status of each application's operator.
        bulk fn set_operator_status(entities: [EntityStatusArgs]) -> [()];
        /// Sets the password with which each agent logs in.
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        /// Records whether an application is being scaled, and to how many units.
        fn set_provisioning_state(CaasApplicationProvisioningStateArg);
        /// The tag and status of every unit of each application.
        read bulk fn units(entities: [Entity]) -> [units: Vec<CaasUnitInfo>];
        /// Records the pods of each application, and returns the unit that each stands for.
        bulk fn update_applications_units(args: [UpdateApplicationUnits]) -> [info: UpdateApplicationUnitsInfo];
        /// Signals when each entity changes.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the names of applications whose life changes.
        watch fn watch_applications() -> StringsWatcher;
        /// Signals when what `provisioning_info` returns for each application may have changed.
        bulk watch fn watch_provisioning_info(entities: [Entity]) -> [NotifyWatcher];
        /// Signals when the storage that each application asks for changes.
        bulk watch fn watch_storage_constraints(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the names of each entity's units as they come, die and go.
        bulk watch fn watch_units(entities: [Entity]) -> [StringsWatcher];
        change destroy_units { dry_run since "3.3.2" }
    }

    struct CaasApplicationOciResources { images: Map<DockerImageInfo> }
    struct CaasApplicationGarbageCollectArg {
        application: Entity<ApplicationTag>, observed_units: Entities, desired_replicas: i64,
        active_pod_names: Vec<Text>, force: bool,
    }
    struct CaasApplicationFilesystemProvisioningInfo {
        filesystem_unit_attachments: Map<Vec<KubernetesFilesystemUnitAttachmentParams>>,
        filesystems: Vec<KubernetesFilesystemParams>,
    }
    struct KubernetesFilesystemUnitAttachmentParams { unit_tag: UnitTag, volume_id: Text }
    struct CaasApplicationProvisionerConfig { unmanaged_applications: Option<Entities> }
    struct CaasApplicationProvisioningInfo {
        version: Version, api_addresses: Vec<Text>, ca_cert: Text, constraints: Constraints, base: Option<Base>,
        charm_modified_version: i64, charm_url: Text, devices: Vec<KubernetesDeviceParams>,
        filesystems: Vec<KubernetesFilesystemParams>, image_repo: Option<DockerImageInfo>, scale: i64, tags: Map<Text>,
        trust: bool, volumes: Vec<KubernetesVolumeParams>,
    }
    struct CaasApplicationProvisioningState { scaling: bool, scale_target: i64 }
    struct CaasApplicationProvisioningStateArg {
        application: Entity<ApplicationTag>, provisioning_state: CaasApplicationProvisioningState,
    }
    struct CaasUnitInfo { tag: UnitTag, unit_status: Option<UnitStatus> }
}
