//! Adding, moving and removing storage, and its pools.

use super::storage::MAX_INSTANCES;
use crate::fake::prelude::*;

/// The providers that every cloud of machines has, and one whose storage outlives a machine.
const PROVIDERS: [&str; 4] = ["loop", "lxd", "rootfs", "tmpfs"];

pub fn route(routes: &mut Routes) {
    use api::Storage;
    routes.read_each(Storage::STORAGE_DETAILS, "tag", |model, Entity { tag, .. }| {
        Ok(model.storage.get(&tag).ok_or_else(|| missing(&tag))?.details(&tag))
    });
    // No storage here has a size.
    routes.write_each(Storage::ADD_TO_UNIT, "unit name storage", add);
    routes.write_each(Storage::ATTACH, "storage_tag unit_tag", attach);
    routes.write(Storage::DETACH_STORAGE, "ids.ids.storage_tag force max_wait", |model, request| {
        each(request.ids.ids, |id| detach(model, &id.storage_tag))
    });
    routes.write_each(Storage::REMOVE, "tag destroy_attachments destroy_storage force max_wait", |model, request| {
        let is_attached = model.storage.get(&request.tag).ok_or_else(|| missing(&request.tag))?.owner.is_some();
        ensure(!is_attached || request.destroy_attachments == Some(true), || {
            refusal(ErrorCode::StorageAttached, "storage is attached")
        })?;
        detach(model, &request.tag)?;
        model.storage.remove(&request.tag);
        Ok(())
    });

    routes.read_each(Storage::LIST_POOLS, "", |model, _| {
        let own = model.providers().iter().map(|name| StoragePool::default().with_name(*name).with_provider(*name));
        Ok(model.pools.values().cloned().chain(own).collect())
    });
    routes.write_each(Storage::CREATE_POOL, "name provider attrs", |model, pool| {
        ensure(!model.pools.contains_key(&pool.name), || already_exists(format_args!("pool {:?}", pool.name)))?;
        model.store_pool(pool)
    });
    routes.write_each(Storage::UPDATE_POOL, "name provider attrs", |model, pool| {
        model.check_pool_can_change(&pool.name)?;
        model.store_pool(pool)
    });
    routes.write_each(Storage::REMOVE_POOL, "name", |model, StoragePoolDeleteArg { name, .. }| {
        model.check_pool_can_change(&name)?;
        let is_used = model.storage.values().any(|storage| storage.pool == name);
        ensure(!is_used, || failure(format_args!("storage pool {name:?} in use")))?;
        model.pools.remove(&name);
        Ok(())
    });
}

fn missing(tag: &StorageTag) -> Error {
    not_found("storage instance", tag.id())
}

fn add(model: &mut Model, request: StorageAddParams) -> Result<AddStorageDetails> {
    let count = request.storage.count.unwrap_or(1);
    model.check_count(&request.unit, &request.name, |present| present.saturating_add(count))?;
    let usual = model.application(request.unit.application().id())?.storage.get(&request.name);
    let pool = request.storage.pool.or_else(|| usual.map(|directive| directive.pool.clone())).unwrap_or_default();
    let tags = (0..count).map(|_| model.new_storage(&request.unit, &request.name, &pool));
    Ok(AddStorageDetails::default().with_storage_tags(tags.collect::<Result<Vec<_>>>()?))
}

fn attach(
    model: &mut Model,
    StorageAttachmentId { storage_tag: tag, unit_tag: unit, .. }: StorageAttachmentId,
) -> Result<()> {
    match &model.storage.get(&tag).ok_or_else(|| missing(&tag))?.owner {
        Some(owner) if *owner == unit => return Ok(()),
        Some(owner) => return Err(failure(format_args!("storage {} is owned by unit {}", tag.id(), owner.id()))),
        None => model.check_count(&unit, tag.name(), |present| present + 1)?,
    }
    model.unit_mut(&unit.id())?.storage.push(tag.clone());
    model.set_storage_owner(tag, Some(unit));
    Ok(())
}

fn detach(model: &mut Model, tag: &StorageTag) -> Result<()> {
    let Some(unit) = model.storage.get(tag).ok_or_else(|| missing(tag))?.owner.clone() else { return Ok(()) };
    model.check_count(&unit, tag.name(), |present| present.saturating_sub(1))?;
    model.unit_mut(&unit.id())?.storage.retain(|own| own != tag);
    model.set_storage_owner(tag.clone(), None);
    Ok(())
}

impl Model {
    fn providers(&self) -> &'static [&'static str] {
        if self.is_kubernetes() { &["kubernetes", "rootfs", "tmpfs"] } else { &PROVIDERS }
    }

    fn store_pool(&mut self, pool: StoragePool) -> Result<()> {
        ensure(self.providers().contains(&pool.provider.as_str()), || not_found("storage provider", &pool.provider))?;
        self.pools.insert(pool.name.clone(), pool);
        Ok(())
    }

    fn check_pool_can_change(&self, name: &Text) -> Result<()> {
        ensure(!self.release().is_4(), || refusal(ErrorCode::NotYetAvailable, "not yet available"))?;
        ensure(self.pools.contains_key(name), || not_found("pool", name))
    }

    /// Checks that the charm allows the number of instances that the unit would have.
    fn check_count(&self, unit: &UnitTag, store: &str, change: impl Fn(u64) -> u64) -> Result<()> {
        let count = change(self.unit(&unit.id())?.storage.iter().filter(|tag| tag.name() == store).count() as u64);
        let declared = self.application(unit.application().id())?.charm.meta.storage.get(store);
        let declared = declared.ok_or_else(|| not_found("charm storage", store))?;
        let allowed = declared.count_min.unsigned_abs()..=u64::try_from(declared.count_max).unwrap_or(MAX_INSTANCES);
        ensure(allowed.contains(&count), || failure(format_args!("store {store:?} cannot have {count} instances")))
    }
}
