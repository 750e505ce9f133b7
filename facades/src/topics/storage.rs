//! Storage, and the volumes and filesystems behind it.

use crate::prelude::*;

facade! {
    /// The storage that each unit or machine gets.
    struct StorageDirective {
        /// A pool's or a provider's name. If it is not set, the default is used.
        #[wire = "Pool"] pool: Text,
        /// In MiB.
        #[wire = "Size"] size: u64,
        /// How many instances of that size.
        #[wire = "Count"] count: u64,
    }
    /// Storage to add or to change. `size` is in MiB, and what is not set keeps its default.
    struct StorageConstraints {
        /// How many instances of that size.
        count: Option<u64>,
        /// A pool's or a provider's name. If it is not set, the default is used.
        pool: Option<Text>,
        /// In MiB.
        size: Option<u64>,
    }
    /// A filesystem, and where it is mounted.
    struct FilesystemDetails {
        filesystem_tag: FilesystemTag, info: FilesystemInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<FilesystemAttachmentDetails, MachineTag>,
        /// The storage instance that it backs, if any.
        storage: Option<StorageDetails>,
        unit_attachments: Map<FilesystemAttachmentDetails, UnitTag>,
        /// The volume that it is on. Empty if it is not on one.
        volume_tag: VolumeTag,
    }
    /// A storage instance, and the units that it is attached to.
    struct StorageDetails {
        storage_tag: StorageTag,
        /// A unit or an application. Empty while it is detached.
        owner_tag: Tag,
        /// 1 for a block device, 2 for a filesystem, 0 if not known.
        kind: i64,
        status: EntityStatus,
        /// Whether it outlives the machine that it is attached to.
        persistent: bool,
        attachments: Map<StorageAttachmentDetails, UnitTag>, life: Life,
    }
    /// A volume, and where it is attached.
    struct VolumeDetails {
        volume_tag: VolumeTag, info: VolumeInfo, status: EntityStatus, life: Life,
        machine_attachments: Map<VolumeAttachmentDetails, MachineTag>,
        /// The storage instance that it backs, if any.
        storage: Option<StorageDetails>,
        unit_attachments: Map<VolumeAttachmentDetails, UnitTag>,
    }
    /// A filesystem as its provider knows it.
    struct FilesystemInfo {
        /// The cloud's own id for it.
        filesystem_id: Text,
        pool: Text,
        /// In MiB.
        size: u64,
    }
    /// Where a filesystem is mounted.
    struct FilesystemAttachmentDetails { life: Life, mount_point: Text, read_only: bool }
    /// Where a unit finds its storage.
    struct StorageAttachmentDetails {
        storage_tag: StorageTag, unit_tag: UnitTag, machine_tag: MachineTag, life: Life,
        /// The mount point of a filesystem, or the path of a block device.
        location: Text,
    }
    /// A volume as its provider knows it.
    struct VolumeInfo {
        /// The cloud's own id for it.
        volume_id: Text,
        /// In MiB.
        size: u64,
        /// Whether it outlives the machine that it is attached to.
        persistent: bool,
        hardware_id: Text, pool: Text,
        /// Its World Wide Name, if it has one.
        wwn: Text,
    }
    /// The device under which a volume appears.
    struct VolumeAttachmentDetails {
        bus_address: Text,
        /// A path under `/dev` that stays the same when the machine restarts.
        device_link: Text,
        /// Such as `sdb`. It may change when the machine restarts.
        device_name: Text,
        life: Life,
        /// What the machine must do itself to attach the volume, if anything.
        plan_info: Option<VolumeAttachmentPlanInfo>,
        read_only: bool,
    }
    /// What a machine must do to attach a volume, such as an iSCSI login.
    struct VolumeAttachmentPlanInfo { device_attributes: Secret<Map<Text>>, device_type: Text }
    /// Storage to add to a unit, under the charm's name for it.
    struct StorageAddParams {
        unit: UnitTag,
        /// The name that the charm declares for the store.
        name: Text,
        storage: StorageConstraints,
    }
    /// A storage instance and a unit.
    struct StorageAttachmentId { storage_tag: StorageTag, unit_tag: UnitTag }
    /// Attachments, where a call nests them.
    struct StorageAttachmentIds { ids: Vec<StorageAttachmentId> }
}
