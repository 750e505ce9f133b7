use crate::prelude::*;

facade! {
    /// Creating, attaching and removing volumes and filesystems.
    pub StorageProvisioner: model;

    v3 {
        read bulk fn attachment_life(ids: [MachineStorageId]) -> [life: Life];
        bulk fn create_volume_attachment_plans(volume_plans: [VolumeAttachmentPlan]) -> [()];
        bulk fn ensure_dead(entities: [Entity]) -> [()];
        read bulk fn filesystem_attachment_params(ids: [MachineStorageId]) -> [result: FilesystemAttachmentParams];
        read bulk fn filesystem_attachments(ids: [MachineStorageId]) -> [result: FilesystemAttachment];
        read bulk fn filesystem_params(entities: [Entity]) -> [result: FilesystemParams];
        read bulk fn filesystems(entities: [Entity]) -> [result: Filesystem];
        read bulk fn instance_id(entities: [Entity]) -> [result: Text];
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk fn remove(entities: [Entity]) -> [()];
        bulk fn remove_attachment(ids: [MachineStorageId]) -> [()];
        bulk fn remove_volume_attachment_plan(ids: [MachineStorageId]) -> [()];
        bulk fn set_filesystem_attachment_info(filesystem_attachments: [FilesystemAttachment]) -> [()];
        bulk fn set_filesystem_info(filesystems: [Filesystem]) -> [()];
        bulk fn set_status(entities: [EntityStatusArgs]) -> [()];
        bulk fn set_volume_attachment_info(volume_attachments: [VolumeAttachment]) -> [()];
        bulk fn set_volume_attachment_plan_block_info(volume_plans: [VolumeAttachmentPlan]) -> [()];
        bulk fn set_volume_info(volumes: [Volume]) -> [()];
        bulk fn update_status(entities: [EntityStatusArgs]) -> [()];
        read bulk fn volume_attachment_params(ids: [MachineStorageId]) -> [result: VolumeAttachmentParams];
        read bulk fn volume_attachment_plans(ids: [MachineStorageId]) -> [result: VolumeAttachmentPlan];
        read bulk fn volume_attachments(ids: [MachineStorageId]) -> [result: VolumeAttachment];
        read bulk fn volume_block_devices(ids: [MachineStorageId]) -> [result: BlockDevice];
        read bulk fn volume_params(entities: [Entity]) -> [result: VolumeParams];
        read bulk fn volumes(entities: [Entity]) -> [result: Volume];
        bulk watch fn watch_block_devices(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_filesystem_attachments(entities: [Entity]) -> [FilesystemAttachmentsWatcher];
        bulk watch fn watch_filesystems(entities: [Entity]) -> [StringsWatcher];
        bulk watch fn watch_machines(entities: [Entity]) -> [NotifyWatcher];
        bulk watch fn watch_volume_attachment_plans(entities: [Entity]) -> [VolumeAttachmentPlansWatcher];
        bulk watch fn watch_volume_attachments(entities: [Entity]) -> [VolumeAttachmentsWatcher];
        bulk watch fn watch_volumes(entities: [Entity]) -> [StringsWatcher];
    }
    v4: v3 {
        read bulk fn remove_filesystem_params(entities: [Entity]) -> [result: RemoveFilesystemParams];
        read bulk fn remove_volume_params(entities: [Entity]) -> [result: RemoveVolumeParams];
        watch fn watch_applications() -> StringsWatcher;
        change create_volume_attachment_plans { + block_device.serial_id since "2.9.43" }
        change set_volume_attachment_plan_block_info { + block_device.serial_id since "2.9.43" }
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
