//! Storage, and the volumes and filesystems behind it.

use crate::prelude::*;

facade! {
    struct BlockDevice {
        #[wire = "DeviceName"] device_name: Text, #[wire = "DeviceLinks"] device_links: Vec<Text>,
        #[wire = "Label"] label: Text, #[wire = "UUID"] uuid: Text, #[wire = "HardwareId"] hardware_id: Text,
        #[wire = "WWN"] wwn: Text, #[wire = "BusAddress"] bus_address: Text, #[wire = "Size"] size: u64,
        #[wire = "FilesystemType"] filesystem_type: Text, #[wire = "InUse"] in_use: bool,
        #[wire = "MountPoint"] mount_point: Text, #[wire = "SerialId"] serial_id: Text, provenance: Option<Text>,
    }
    struct MachineStorageId { machine_tag: Tag, attachment_tag: Tag }
    struct VolumeParams {
        volume_tag: VolumeTag, size: u64, provider: Text, attachment: Option<VolumeAttachmentParams>,
        attributes: Secret<Map<Value>>, tags: Map<Text>,
    }
    struct VolumeAttachmentParams {
        volume_tag: VolumeTag, machine_tag: Tag, provider: Text, instance_id: Text, read_only: bool, volume_id: Text,
    }
    struct Volume { volume_tag: VolumeTag, info: VolumeInfo }
    struct VolumeAttachmentInfo {
        bus_address: Option<Text>, device_link: Option<Text>, device_name: Option<Text>,
        plan_info: Option<VolumeAttachmentPlanInfo>, read_only: Option<bool>,
    }
}
