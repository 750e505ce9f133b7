use crate::prelude::*;

facade! {
    /// Storage instances and pools, and the volumes and filesystems behind them.
    pub Storage: model;

    v3 {
        /// `add_to_unit` with nothing but each item's success, which is all that version 3 gives.
        #[wire = "AddToUnit"]
        bulk fn add_to_unit_without_tags(storages: [StorageAddParams]) -> [()];
        /// Attaches detached storage to units.
        bulk fn attach(ids: [StorageAttachmentId]) -> [()];
        /// `create_pool` before version 5, for a single pool.
        #[wire = "CreatePool"]
        fn create_one_pool(StoragePool);
        /// Starts destroying storage.
        bulk fn destroy(entities: [Entity<StorageTag>]) -> [()];
        /// Starts detaching storage from units.
        bulk fn detach(ids: [StorageAttachmentId]) -> [()];
        /// The filesystems that match each filter. An empty filter matches all.
        read bulk fn list_filesystems(filters: [FilesystemFilter]) -> [result: Vec<FilesystemDetails>];
        /// The pools that match each filter. An empty filter matches all.
        read bulk fn list_pools(filters: [StoragePoolFilter]) -> [storage_pools: Vec<StoragePool>];
        /// All the model's storage, once for each filter.
        read bulk fn list_storage_details(filters: [StorageFilter]) -> [result: Vec<StorageDetails>];
        /// The volumes that match each filter. An empty filter matches all.
        read bulk fn list_volumes(filters: [VolumeFilter]) -> [result: Vec<VolumeDetails>];
        /// Describes each storage instance.
        read bulk fn storage_details(entities: [Entity<StorageTag>]) -> [result: StorageDetails];
    }
    v4: v3 {
        remove destroy;
        /// Adds storage to units, and gives its tags.
        bulk fn add_to_unit(storages: [StorageAddParams]) -> [result: AddStorageDetails];
        /// Adopts volumes or filesystems that already exist in the cloud.
        bulk fn import(storage: [ImportStorageParams]) -> [result: ImportStorageDetails];
        /// Starts removing storage from the model, and destroys it in the cloud if asked.
        bulk fn remove(storage: [RemoveStorageInstance]) -> [()];
    }
    v5: v4 {
        remove create_one_pool;
        /// Creates pools.
        bulk fn create_pool(pools: [StoragePool]) -> [()];
        /// Removes pools that nothing uses.
        bulk fn remove_pool(pools: [StoragePoolDeleteArg]) -> [()];
        /// Replaces the attributes of pools.
        bulk fn update_pool(pools: [StoragePool]) -> [()];
    }
    v6: v5 {
        remove detach;
        /// Starts detaching storage from units, by force if asked.
        bulk fn detach_storage(StorageDetachmentParams) -> [()];
        change remove { + force, + max_wait }
    }
    v7: v6 { change import { + force } }

    /// The storage that was added.
    struct AddStorageDetails { storage_tags: Vec<StorageTag> }
    /// A named configuration of a storage provider.
    struct StoragePool {
        name: Text, provider: Text,
        #[always] attrs: Secret<Map<Value>>, // before Juju 4, the server fails without it
    }
    /// The attachments to undo.
    struct StorageDetachmentParams { ids: StorageAttachmentIds, force: Option<bool>, max_wait: Option<Duration> }
    /// A volume or filesystem of the cloud, and the storage name to give it.
    struct ImportStorageParams {
        /// 1 for a block device, 2 for a filesystem.
        kind: i64,
        pool: Text, provider_id: Text, storage_name: Text, force: Option<bool>,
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
    /// Storage to remove. Without `destroy_storage` it is released, and stays in the cloud.
    struct RemoveStorageInstance {
        tag: StorageTag, destroy_attachments: Option<bool>, destroy_storage: Option<bool>, force: Option<bool>,
        max_wait: Option<Duration>,
    }
    /// A pool to remove.
    struct StoragePoolDeleteArg { name: Text }
}
