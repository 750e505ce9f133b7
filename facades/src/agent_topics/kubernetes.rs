//! Pods, their images and their storage.

use crate::prelude::*;

facade! {
    struct DockerImageInfo {
        image_name: Text, auth: Secret<Text>, email: Text, #[wire = "identitytoken"] identity_token: Secret<Text>,
        password: Secret<Text>, #[wire = "registrytoken"] registry_token: Secret<Text>, repository: Text,
        #[wire = "serveraddress"] server_address: Text, username: Text,
    }
    struct KubernetesFilesystemParams {
        #[wire = "storagename"] storage_name: Text, size: u64, provider: Text,
        attachment: Option<KubernetesFilesystemAttachmentParams>, attributes: Secret<Map<Value>>, tags: Map<Text>,
    }
    struct KubernetesFilesystemAttachmentParams { provider: Text, mount_point: Text, read_only: bool }
    struct KubernetesDeviceParams {
        #[wire = "Type"] r#type: Text, #[wire = "Count"] count: i64, #[wire = "Attributes"] attributes: Map<Text>,
    }
    struct KubernetesVolumeParams {
        #[wire = "storagename"] storage_name: Text, size: u64, provider: Text,
        attachment: Option<KubernetesVolumeAttachmentParams>, attributes: Secret<Map<Value>>, tags: Map<Text>,
    }
    struct KubernetesVolumeAttachmentParams { provider: Text, read_only: bool }
    struct UpdateApplicationUnits {
        application_tag: ApplicationTag, units: Vec<ApplicationUnitParams>, generation: Option<i64>, scale: Option<i64>,
        status: Option<EntityStatus>,
    }
    struct UpdateApplicationUnitsInfo { units: Vec<ApplicationUnitInfo> }
    struct ApplicationUnitParams {
        provider_id: Text, unit_tag: UnitTag, address: Text, ports: Vec<Text>, status: Status, info: Text,
        data: Map<Value>, filesystem_info: Vec<KubernetesFilesystemInfo>, stateful: Option<bool>,
    }
    struct ApplicationUnitInfo { provider_id: Text, unit_tag: UnitTag }
    struct KubernetesFilesystemInfo {
        #[wire = "storagename"] storage_name: Text, pool: Text, size: u64, filesystem_id: Text, status: Status,
        info: Text, volume: KubernetesVolumeInfo, data: Map<Value>, mount_point: Option<Text>, read_only: Option<bool>,
    }
    struct KubernetesVolumeInfo {
        volume_id: Text, size: u64, persistent: bool, status: Status, info: Text, data: Map<Value>, pool: Option<Text>,
    }
}
