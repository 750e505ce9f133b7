use crate::prelude::*;

facade! {
    /// Creating, attaching and removing volumes and filesystems.
    pub StorageProvisioner: model;

    v3 {
        /// Whether each attachment of a volume or a filesystem is alive, dying or dead.
        read bulk fn attachment_life(ids: [MachineStorageId]) -> [life: Life];
        /// Records what each machine must do itself to attach a volume, such as an iSCSI login.
        bulk fn create_volume_attachment_plans(volume_plans: [VolumeAttachmentPlan]) -> [()];
        /// Moves each entity's life on to dead.
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        /// What the provider needs to mount each filesystem on its host.
        read bulk fn filesystem_attachment_params(ids: [MachineStorageId]) -> [result: FilesystemAttachmentParams];
        /// Where each filesystem is mounted, once it is.
        read bulk fn filesystem_attachments(ids: [MachineStorageId]) -> [result: FilesystemAttachment];
        /// The size, provider and attributes with which to create each filesystem.
        read bulk fn filesystem_params(entities: [Entity]) -> [result: FilesystemParams];
        /// The provider's id and the size of each filesystem that has been created.
        read bulk fn filesystems(entities: [Entity]) -> [result: Filesystem];
        /// The cloud's id for each machine. One that has no instance yet fails with `not provisioned`.
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Deletes volumes and filesystems from the model.
        bulk fn remove(entities: [Entity]) -> [()];
        /// Deletes the attachments of volumes and filesystems from the model.
        bulk fn remove_attachment(ids: [MachineStorageId]) -> [()];
        /// Deletes the plans that `create_volume_attachment_plans` recorded.
        bulk fn remove_volume_attachment_plan(ids: [MachineStorageId]) -> [()];
        /// Records where each filesystem was mounted.
        bulk fn set_filesystem_attachment_info(filesystem_attachments: [FilesystemAttachment]) -> [()];
        /// Records the provider's id and the size of each new filesystem.
        bulk fn set_filesystem_info(filesystems: [Filesystem]) -> [()];
        /// Sets each entity's status, message and data.
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        /// Records the device under which each volume was attached.
        bulk fn set_volume_attachment_info(volume_attachments: [VolumeAttachment]) -> [()];
        /// Records the block device that appeared when a machine carried out each plan.
        bulk fn set_volume_attachment_plan_block_info(volume_plans: [VolumeAttachmentPlan]) -> [()];
        /// Records the provider's id and the size of each new volume.
        bulk fn set_volume_info(volumes: [Volume]) -> [()];
        /// Merges data into each entity's status.
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        /// What the provider needs to attach each volume to its machine.
        read bulk fn volume_attachment_params(ids: [MachineStorageId]) -> [result: VolumeAttachmentParams];
        /// What each machine must do itself to attach a volume.
        read bulk fn volume_attachment_plans(ids: [MachineStorageId]) -> [result: VolumeAttachmentPlan];
        /// The device under which each volume is attached, once it is.
        read bulk fn volume_attachments(ids: [MachineStorageId]) -> [result: VolumeAttachment];
        /// The disk that each attached volume appears as on its machine.
        read bulk fn volume_block_devices(ids: [MachineStorageId]) -> [result: BlockDevice];
        /// The size, provider and attributes with which to create each volume.
        read bulk fn volume_params(entities: [Entity]) -> [result: VolumeParams];
        /// The provider's id and the size of each volume that has been created.
        read bulk fn volumes(entities: [Entity]) -> [result: Volume];
        /// Signals when each machine's disks change.
        bulk watch fn watch_block_devices(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the life of the filesystem attachments that each model, machine or application manages.
        bulk watch fn watch_filesystem_attachments(entities: [Entity]) -> [FilesystemAttachmentsWatcher];
        /// Follows the life of the filesystems that each model, machine or application manages.
        bulk watch fn watch_filesystems(entities: [Entity]) -> [StringsWatcher];
        /// Signals when each machine changes, as it does when it gets an instance.
        bulk watch fn watch_machines(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the plans that each machine must carry out to attach volumes.
        bulk watch fn watch_volume_attachment_plans(entities: [Entity]) -> [VolumeAttachmentPlansWatcher];
        /// Follows the life of the volume attachments that each model or machine manages.
        bulk watch fn watch_volume_attachments(entities: [Entity]) -> [VolumeAttachmentsWatcher];
        /// Follows the life of the volumes that each model or machine manages.
        bulk watch fn watch_volumes(entities: [Entity]) -> [StringsWatcher];
    }
    v4: v3 {
        /// The provider's id for each filesystem, and whether to destroy it or only release it.
        read bulk fn remove_filesystem_params(entities: [Entity]) -> [result: RemoveFilesystemParams];
        /// The provider's id for each volume, and whether to destroy it or only release it.
        read bulk fn remove_volume_params(entities: [Entity]) -> [result: RemoveVolumeParams];
        /// Follows the names of applications whose life changes.
        watch fn watch_applications() -> StringsWatcher;
        change create_volume_attachment_plans { + block_device.serial_id since "2.7.0" }
        change set_volume_attachment_plan_block_info { + block_device.serial_id since "2.7.0" }
    }
    v5: v4 { remove update_status, watch_applications; }
    v6: v5 {}
    v7: v6 {
        change create_volume_attachment_plans { + block_device.provenance, + block_device.serial_id }
        change set_volume_attachment_plan_block_info { + block_device.provenance, + block_device.serial_id }
    }

    struct VolumeAttachmentPlan {
        volume_tag: VolumeTag, machine_tag: Tag, plan_info: VolumeAttachmentPlanInfo, block_device: Option<BlockDevice>,
        life: Life,
    }
    struct FilesystemAttachmentParams {
        filesystem_tag: FilesystemTag, machine_tag: Tag, provider: Text, attachment_provider_id: Option<Text>,
        filesystem_provider_id: Text, instance_id: Text, mount_point: Text, read_only: bool, filesystem_id: Text,
    }
    struct FilesystemAttachment { filesystem_tag: FilesystemTag, machine_tag: Tag, info: FilesystemAttachmentInfo }
    struct FilesystemAttachmentInfo { mount_point: Option<Text>, read_only: Option<bool> }
    struct FilesystemParams {
        filesystem_tag: FilesystemTag, size: u64, provider: Text, attachment: Option<FilesystemAttachmentParams>,
        attributes: Secret<Map<Value>>, provider_id: Option<Text>, tags: Map<Text>, volume_tag: VolumeTag,
    }
    struct Filesystem { filesystem_tag: FilesystemTag, info: FilesystemInfo, volume_tag: Option<VolumeTag> }
    struct RemoveFilesystemParams { provider: Text, filesystem_id: Text, destroy: bool }
    struct RemoveVolumeParams { provider: Text, volume_id: Text, destroy: bool }
    struct VolumeAttachment { volume_tag: VolumeTag, machine_tag: Tag, info: VolumeAttachmentInfo }
}
