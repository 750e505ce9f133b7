use crate::prelude::*;

facade! {
    /// Storage instances and pools, and the volumes and filesystems behind them.
    pub Storage: model;

    v3 {
        /// `add_to_unit` with nothing but each item's success, which is all that version 3 returns. Needs `write` on
        /// the model.
        #[wire = "AddToUnit"]
        bulk fn add_to_unit_without_tags(storages: [StorageAddParams]) -> [()];
        /// Attaches detached storage to units. Needs `write` on the model.
        bulk fn attach(ids: [StorageAttachmentId]) -> [()];
        /// `create_pool` before version 5, for a single pool. Any user of the model may call it.
        #[wire = "CreatePool"]
        fn create_one_pool(StoragePool);
        /// Starts destroying storage. Needs `write` on the model.
        bulk fn destroy(entities: [Entity<StorageTag>]) -> [()];
        /// Starts detaching storage from units. Needs `write` on the model.
        bulk fn detach(ids: [StorageAttachmentId]) -> [()];
        /// The filesystems that match each filter. An empty filter matches all. Needs `read` on the model.
        read bulk fn list_filesystems(filters: [FilesystemFilter]) -> [result: Vec<FilesystemDetails>];
        /// The pools that match each filter. An empty filter matches all. Needs `read` on the model.
        read bulk fn list_pools(filters: [StoragePoolFilter]) -> [storage_pools: Vec<StoragePool>];
        /// All the model's storage, once for each filter. Needs `read` on the model.
        read bulk fn list_storage_details(filters: [StorageFilter]) -> [result: Vec<StorageDetails>];
        /// The volumes that match each filter. An empty filter matches all. Needs `read` on the model.
        read bulk fn list_volumes(filters: [VolumeFilter]) -> [result: Vec<VolumeDetails>];
        /// Describes each storage instance. Needs `read` on the model.
        read bulk fn storage_details(entities: [Entity<StorageTag>]) -> [result: StorageDetails];
    }
    v4: v3 {
        remove destroy;
        /// Adds storage to units, and returns its tags. Needs `write` on the model.
        bulk fn add_to_unit(storages: [StorageAddParams]) -> [result: AddStorageDetails];
        /// Adopts volumes or filesystems that already exist in the cloud. Needs `write` on the model.
        bulk fn import(storage: [ImportStorageParams]) -> [result: ImportStorageDetails];
        /// Starts removing storage from the model, and destroys it in the cloud if asked. Needs `write` on the model.
        bulk fn remove(storage: [RemoveStorageInstance]) -> [()];
    }
    v5: v4 {
        remove create_one_pool;
        /// Creates pools. Any user of the model may call it, but Juju 4 asks for `write`.
        bulk fn create_pool(pools: [StoragePool]) -> [()];
        /// Removes pools that nothing uses. Needs `write` on the model. Juju 4.1 lists it but refuses it.
        bulk fn remove_pool(pools: [StoragePoolDeleteArg]) -> [()];
        /// Replaces the attributes of pools. Needs `write` on the model. Juju 4.1 lists it but refuses it.
        bulk fn update_pool(pools: [StoragePool]) -> [()];
    }
    v6: v5 {
        remove detach;
        /// Starts detaching storage from units, by force if asked. Needs `write` on the model.
        bulk fn detach_storage(StorageDetachmentParams) -> [()];
        change remove { + force, + max_wait }
    }
    v7: v6 { change import { + force } }

    /// The storage that was added.
    struct AddStorageDetails { storage_tags: Vec<StorageTag> }
    /// A named configuration of a storage provider.
    struct StoragePool {
        name: Text,
        /// Such as `ebs`, `loop` or `kubernetes`.
        provider: Text,
        /// The provider's settings, such as `volume-type`.
        #[always] attrs: Secret<Map<Value>>, // before Juju 4, the server fails without it
    }
    /// The attachments to undo.
    struct StorageDetachmentParams {
        ids: StorageAttachmentIds,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// A volume or filesystem of the cloud, and the storage name to give it.
    struct ImportStorageParams {
        /// 1 for a block device, 2 for a filesystem.
        kind: i64,
        pool: Text,
        /// The cloud's own id for the volume or filesystem.
        provider_id: Text,
        /// The name that charms use for the store, such as `data`.
        storage_name: Text,
        /// Imports it even if something else in the cloud still claims it.
        force: Option<bool>,
    }
    /// The storage that was made by an import.
    struct ImportStorageDetails { storage_tag: StorageTag }
    /// The machines whose filesystems to list.
    struct FilesystemFilter { machines: Vec<MachineTag> }
    /// The names and providers of the pools to list.
    struct StoragePoolFilter { names: Vec<Text>, providers: Vec<Text> }
    /// A filter with nothing in it, which matches all storage.
    struct StorageFilter {}
    /// The machines whose volumes to list.
    struct VolumeFilter { machines: Vec<MachineTag> }
    /// Storage to remove.
    struct RemoveStorageInstance {
        tag: StorageTag,
        /// Detaches it first. Otherwise attached storage is refused.
        destroy_attachments: Option<bool>,
        /// `true` destroys it in the cloud. Otherwise it is only released, and stays there.
        destroy_storage: Option<bool>,
        /// Carries on past errors, such as failed hooks.
        force: Option<bool>,
        /// With `force`, how long each step may take before the next is forced. The default is a minute.
        max_wait: Option<Duration>,
    }
    /// A pool to remove.
    struct StoragePoolDeleteArg { name: Text }
}
