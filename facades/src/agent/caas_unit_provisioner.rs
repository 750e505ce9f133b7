use crate::prelude::*;

facade! {
    /// Creating the workload pods of pod-spec applications, and reporting on them.
    #[wire = "CAASUnitProvisioner"]
    pub CaasUnitProvisioner: model;

    v1 {
        /// The options of each application itself, not of its charm.
        read bulk fn applications_config(entities: [Entity<ApplicationTag>]) -> "Results": [config: Secret<Map<Value>>];
        /// How many units each application should have.
        read bulk fn applications_scale(entities: [Entity<ApplicationTag>]) -> [result: i64];
        /// The life of each application or unit.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// What each application's pods are made from.
        read bulk fn provisioning_info(entities: [Entity<ApplicationTag>]) -> [result: KubernetesProvisioningInfo];
        /// Sets the status of each application's operator.
        bulk fn set_operator_status(entities: [EntityStatusArgs]) -> [()];
        /// Records each application's Kubernetes service and its addresses.
        bulk fn update_applications_service(args: [UpdateApplicationServiceArg]) -> [()];
        /// `update_applications_units` with nothing but each item's success, which is all that version 1 returns.
        #[wire = "UpdateApplicationsUnits"]
        bulk fn update_applications_units_without_info(args: [UpdateApplicationUnits]) -> [()];
        /// Follows the names of applications whose life changes.
        watch fn watch_applications() -> StringsWatcher;
        /// Follows how many units each application should have.
        bulk watch fn watch_applications_scale(entities: [Entity<ApplicationTag>]) -> [NotifyWatcher];
        /// Follows each application's pod spec.
        bulk watch fn watch_pod_spec(entities: [Entity<ApplicationTag>]) -> [NotifyWatcher];
        /// Records that nothing of each application is left in the cluster.
        bulk fn clear_applications_resources(entities: [Entity<ApplicationTag>]) -> [()];
        /// Whether each application runs as an operator or as a workload.
        read bulk fn deployment_mode(entities: [Entity<ApplicationTag>]) -> [result: Text];
        /// Records the pods of each application, and returns the unit that each stands for.
        #[since = "2.7.0"]
        bulk fn update_applications_units(args: [UpdateApplicationUnits]) -> [info: UpdateApplicationUnitsInfo];
        change update_applications_service {
            addresses.space_id since "2.7.0", generation since "2.7.0", scale since "2.7.0",
        }
        change update_applications_units_without_info {
            generation since "2.7.0", scale since "2.7.0", status since "2.7.0", units.stateful since "2.7.0",
        }
    }
    v2: v1 {
        /// The charm that an application runs.
        read fn application_charm_info(tag: Tag) -> CharmInfo;
        /// Whether each application may use the cloud's credential.
        read bulk fn applications_trust(entities: [Entity<ApplicationTag>]) -> [result: bool];
        /// The metadata of a charm that the model holds.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Follows each application.
        bulk watch fn watch(entities: [Entity]) -> [NotifyWatcher];
        /// Follows whether each application is trusted.
        bulk watch fn watch_applications_trust_hash(entities: [Entity<ApplicationTag>]) -> [StringsWatcher];
        change update_applications_service {
            + addresses.cidr, + addresses.config_type, + addresses.is_secondary, + addresses.space_id, + generation,
            + scale,
        }
        change update_applications_units_without_info { + generation, + scale, + status, + units.stateful }
    }

    struct KubernetesProvisioningInfo {
        pod_spec: Secret<Text>, constraints: Constraints, charm_modified_version: i64,
        deployment_info: Option<KubernetesDeploymentInfo>, devices: Vec<KubernetesDeviceParams>,
        filesystems: Vec<KubernetesFilesystemParams>, image_repo: Option<DockerImageInfo>,
        raw_k8s_spec: Secret<Text>, tags: Map<Text>, volumes: Vec<KubernetesVolumeParams>, placement: Text,
        operator_image_path: Text,
    }
    struct KubernetesDeploymentInfo { deployment_type: Text, service_type: Text }
    struct UpdateApplicationServiceArg {
        application_tag: ApplicationTag, provider_id: Text, addresses: Vec<Address>, generation: Option<i64>,
        scale: Option<i64>,
    }
}
