//! Storage, and the volumes and filesystems behind it.

use crate::prelude::*;

facade! {
    /// The storage that each unit or machine gets. `size` is in MiB.
    struct StorageDirective { #[wire = "Pool"] pool: Text, #[wire = "Size"] size: u64, #[wire = "Count"] count: u64 }
    /// Storage to add or to change. `size` is in MiB, and what is not set keeps its default.
    struct StorageConstraints { count: Option<u64>, pool: Option<Text>, size: Option<u64> }
    /// A filesystem, and where it is mounted.
    struct FilesystemDetails {
        filesystem_tag: FilesystemTag, info: FilesystemInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<FilesystemAttachmentDetails, MachineTag>, storage: Option<StorageDetails>,
        unit_attachments: Map<FilesystemAttachmentDetails, UnitTag>, volume_tag: VolumeTag,
    }
    /// A storage instance, and the units that it is attached to.
    struct StorageDetails {
        storage_tag: StorageTag, owner_tag: Tag,
        /// 1 for a block device, 2 for a filesystem, 0 if not known.
        kind: i64,
        status: EntityStatus, persistent: bool, attachments: Map<StorageAttachmentDetails, UnitTag>, life: Life,
    }
    /// A volume, and where it is attached.
    struct VolumeDetails {
        volume_tag: VolumeTag, info: VolumeInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<VolumeAttachmentDetails, MachineTag>, storage: Option<StorageDetails>,
        unit_attachments: Map<VolumeAttachmentDetails, UnitTag>,
    }
    /// A filesystem as its provider knows it. `size` is in MiB.
    struct FilesystemInfo { filesystem_id: Text, pool: Text, size: u64 }
    /// Where a filesystem is mounted.
    struct FilesystemAttachmentDetails { life: Life, mount_point: Text, read_only: bool }
    /// Where a unit finds its storage.
    struct StorageAttachmentDetails {
        storage_tag: StorageTag, unit_tag: UnitTag, machine_tag: MachineTag, life: Life, location: Text,
    }
    /// A volume as its provider knows it. `size` is in MiB.
    struct VolumeInfo { volume_id: Text, size: u64, persistent: bool, hardware_id: Text, pool: Text, wwn: Text }
    /// The device under which a volume appears.
    struct VolumeAttachmentDetails {
        bus_address: Text, device_link: Text, device_name: Text, life: Life,
        plan_info: Option<VolumeAttachmentPlanInfo>, read_only: bool,
    }
    /// What a machine must do to attach a volume, such as an iSCSI login.
    struct VolumeAttachmentPlanInfo { device_attributes: Secret<Map<Text>>, device_type: Text }
    /// Storage to add to a unit, under the charm's name for it.
    struct StorageAddParams { unit: UnitTag, name: Text, storage: StorageConstraints }
    /// A storage instance and a unit.
    struct StorageAttachmentId { storage_tag: StorageTag, unit_tag: UnitTag }
    /// Attachments, where a call nests them.
    struct StorageAttachmentIds { ids: Vec<StorageAttachmentId> }
}
