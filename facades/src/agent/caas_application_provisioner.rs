use crate::prelude::*;

facade! {
    /// Creating and scaling the pods of sidecar applications.
    #[wire = "CAASApplicationProvisioner"]
    pub CaasApplicationProvisioner: model;

    v1 {
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        #[wire = "ApplicationOCIResources"]
        read bulk fn application_oci_resources(entities: [Entity]) -> [result: CaasApplicationOciResources];
        #[wire = "CAASApplicationGarbageCollect"]
        bulk fn caas_application_garbage_collect(args: [CaasApplicationGarbageCollectArg]) -> [()];
        read fn charm_info(url: Text) -> CharmInfo;
        bulk fn clear_applications_resources(entities: [Entity]) -> [()];
        bulk fn destroy_units(units: [DestroyUnitParams]) -> [info: DestroyUnitInfo];
        read fn filesystem_provisioning_info(tag: Tag) -> CaasApplicationFilesystemProvisioningInfo;
        read bulk fn life(entities: [Entity]) -> [life: Life];
        read fn provisioner_config() -> provisioner_config: CaasApplicationProvisionerConfig;
        read bulk fn provisioning_info(entities: [Entity]) -> [CaasApplicationProvisioningInfo];
        read fn provisioning_state(tag: Tag) -> provisioning_state: CaasApplicationProvisioningState;
        bulk fn remove(entities: [Entity]) -> [()];
        bulk fn set_operator_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_passwords(changes: [EntityPassword]) -> [()];
        fn set_provisioning_state(CaasApplicationProvisioningStateArg);
        read bulk fn units(entities: [Entity]) -> [units: Vec<CaasUnitInfo>];
        bulk fn update_applications_units(args: [UpdateApplicationUnits]) -> [info: UpdateApplicationUnitsInfo];
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_applications() -> StringsWatcher;
        bulk watch fn watch_provisioning_info(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_storage_constraints(entities: [Entity]) -> [NotifyWatcher];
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
