//! The storage of units: who has which, and whether it outlives them.

use super::status::entity_status;
use crate::fake::prelude::*;

/// For storage that has no limit of its own.
pub const MAX_INSTANCES: u64 = 1000;
/// More in one request would exhaust the memory of the test.
const MAX_NEW_INSTANCES: u64 = 200_000;

pub struct Storage {
    /// `None` once it is detached.
    pub owner: Option<UnitTag>,
    pub pool: Text,
    is_block: bool,
    status: DetailedStatus,
}

impl Storage {
    /// What is on a machine's own disk goes with the machine.
    pub fn is_persistent(&self) -> bool {
        !matches!(self.pool.as_str(), "" | "rootfs" | "tmpfs" | "loop")
    }

    pub fn details(&self, tag: &StorageTag) -> StorageDetails {
        let attachment = |unit: &UnitTag| {
            let attachment = StorageAttachmentDetails::default().with_storage_tag(tag).with_unit_tag(unit);
            (unit.clone(), attachment.with_life(Life::Alive))
        };
        StorageDetails::default()
            .with_attachments(self.owner.iter().map(attachment).collect::<Map<_, UnitTag>>())
            .with_storage_tag(tag)
            .with_owner_tag(self.owner.clone().unwrap_or_default())
            .with_kind(if self.is_block { 1 } else { 2 })
            .with_status(entity_status(&self.status))
            .with_persistent(self.is_persistent())
            .with_life(Life::Alive)
    }
}

/// What each unit is to get: what was asked for, and the charm's least for the rest.
pub fn directives(charm: &FakeCharm, wanted: &Map<StorageDirective>) -> Result<Map<StorageDirective>> {
    let charm_name = &charm.meta.name;
    if let Some(name) = wanted.keys().find(|name| !charm.meta.storage.contains_key(name)) {
        return Err(failure(format_args!("charm {charm_name:?} has no store called {name:?}")));
    }
    let directive = |(name, declared): (&Text, &CharmStorage)| {
        let least = declared.count_min.unsigned_abs();
        let directive = wanted.get(name).cloned().unwrap_or_default();
        let count = directive.count.max(least);
        ensure(count <= u64::try_from(declared.count_max).unwrap_or(MAX_INSTANCES), || {
            failure(format_args!("charm {charm_name:?} store {name:?} cannot have {count} instances"))
        })?;
        Ok((name.clone(), directive.with_count(count)))
    };
    charm.meta.storage.iter().map(directive).collect()
}

/// For giving this many units their storage.
pub fn check_total(units: u64, directives: &Map<StorageDirective>) -> Result<()> {
    let each = directives.values().fold(0, |sum: u64, directive| sum.saturating_add(directive.count));
    ensure(units.saturating_mul(each) <= MAX_NEW_INSTANCES, || {
        unmodelled(format_args!("adding over {MAX_NEW_INSTANCES} instances of storage at once"))
    })
}

impl Model {
    /// Gives a unit its application's storage, but for what it has had since these directives.
    pub fn add_storage(&mut self, unit: &UnitTag, earlier: &Map<StorageDirective>) -> Result<()> {
        let directives = self.application(unit.application().id())?.storage.clone();
        for (name, directive) in directives.into_iter().filter(|(name, _)| !earlier.contains_key(name)) {
            for _ in 0..directive.count {
                self.new_storage(unit, &name, &directive.pool)?;
            }
        }
        Ok(())
    }

    pub fn new_storage(&mut self, unit: &UnitTag, name: &str, pool: &str) -> Result<StorageTag> {
        let declared = self.application(unit.application().id())?.charm.meta.storage.get(name);
        let is_block = declared.is_some_and(|it| it.r#type == "block");
        let tag = StorageTag::new(format!("{name}/{}", self.next_in("storage")))?;
        let pool = if pool.is_empty() && self.is_kubernetes() { "kubernetes" } else { pool };
        let status = self.new_status(Status::Attached, "");
        self.unit_mut(&unit.id())?.storage.push(tag.clone());
        self.storage.insert(tag.clone(), Storage { owner: Some(unit.clone()), pool: pool.into(), is_block, status });
        Ok(tag)
    }

    /// Returns the storage that removing these units would destroy, and that which it would detach.
    pub fn storage_fate(&self, units: &[Text], destroy: bool) -> (Vec<Entity<StorageTag>>, Vec<Entity<StorageTag>>) {
        let mut tags: Vec<_> =
            units.iter().filter_map(|name| self.units.get(name)).flat_map(|it| &it.storage).collect();
        tags.sort();
        let outlives = |tag: &StorageTag| !destroy && self.storage.get(tag).is_some_and(Storage::is_persistent);
        tags.into_iter().map(Entity::from).partition(|it: &Entity<StorageTag>| !outlives(&it.tag))
    }

    pub fn release_storage(&mut self, unit: &Text, destroy: bool) {
        let (destroyed, detached) = self.storage_fate(std::slice::from_ref(unit), destroy);
        for Entity { tag, .. } in destroyed {
            self.storage.remove(&tag);
        }
        for Entity { tag, .. } in detached {
            self.set_storage_owner(tag, None);
        }
    }

    pub fn set_storage_owner(&mut self, tag: StorageTag, owner: Option<UnitTag>) {
        let status = self.new_status(if owner.is_some() { Status::Attached } else { Status::Detached }, "");
        self.storage.entry(tag).and_modify(|storage| (storage.owner, storage.status) = (owner, status));
    }
}

pub fn route(routes: &mut Routes) {
    routes.read_each(api::Storage::LIST_STORAGE_DETAILS, "", |model, _| {
        Ok(model.storage.iter().map(|(tag, storage)| storage.details(tag)).collect())
    });
}
