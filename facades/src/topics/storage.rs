//! Storage, and the volumes and filesystems behind it.

use crate::prelude::*;

facade! {
    struct StorageDirective { #[wire = "Pool"] pool: Text, #[wire = "Size"] size: u64, #[wire = "Count"] count: u64 }
    struct StorageConstraints { count: Option<u64>, pool: Option<Text>, size: Option<u64> }
    struct FilesystemDetails {
        filesystem_tag: FilesystemTag, info: FilesystemInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<FilesystemAttachmentDetails, MachineTag>, storage: Option<StorageDetails>,
        unit_attachments: Map<FilesystemAttachmentDetails, UnitTag>, volume_tag: VolumeTag,
    }
    struct StorageDetails {
        storage_tag: StorageTag, owner_tag: Tag, kind: i64, status: EntityStatus, persistent: bool,
        attachments: Map<StorageAttachmentDetails, UnitTag>, life: Life,
    }
    struct VolumeDetails {
        volume_tag: VolumeTag, info: VolumeInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<VolumeAttachmentDetails, MachineTag>, storage: Option<StorageDetails>,
        unit_attachments: Map<VolumeAttachmentDetails, UnitTag>,
    }
    struct FilesystemInfo { filesystem_id: Text, pool: Text, size: u64 }
    struct FilesystemAttachmentDetails { life: Life, mount_point: Text, read_only: bool }
    struct StorageAttachmentDetails {
        storage_tag: StorageTag, unit_tag: UnitTag, machine_tag: MachineTag, life: Life, location: Text,
    }
    struct VolumeInfo { volume_id: Text, size: u64, persistent: bool, hardware_id: Text, pool: Text, wwn: Text }
    struct VolumeAttachmentDetails {
        bus_address: Text, device_link: Text, device_name: Text, life: Life,
        plan_info: Option<VolumeAttachmentPlanInfo>, read_only: bool,
    }
    struct VolumeAttachmentPlanInfo { device_attributes: Map<Text>, device_type: Text }
    struct StorageAddParams { unit: UnitTag, name: Text, storage: StorageConstraints }
    struct StorageAttachmentId { storage_tag: StorageTag, unit_tag: UnitTag }
    struct StorageAttachmentIds { ids: Vec<StorageAttachmentId> }
}
