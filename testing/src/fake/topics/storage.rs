//! The storage of units: who has which, and whether it outlives them.

use super::status::entity_status;
use crate::fake::prelude::*;

/// For storage that has no limit of its own.
pub const MAX_INSTANCES: u64 = 1000;

pub struct Storage {
    /// `None` once it is detached.
    pub owner: Option<UnitTag>,
    pool: Text,
    is_block: bool,
    status: DetailedStatus,
}

impl Storage {
    /// What is on a machine's own disk goes with the machine.
    pub fn is_persistent(&self) -> bool {
        !matches!(self.pool.as_str(), "" | "rootfs" | "tmpfs" | "loop")
    }

    pub fn details(&self, tag: &StorageTag) -> StorageDetails {
        StorageDetails::default()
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

impl Model {
    /// Gives a unit its application's storage, but for what it has had since these directives.
    pub fn add_storage(&mut self, unit: &UnitTag, earlier: &Map<StorageDirective>) -> Result<()> {
        let application = self.application(unit.application().id())?;
        let charm = application.charm.clone();
        for (name, directive) in application.storage.clone().into_iter().filter(|(name, _)| !earlier.contains_key(name))
        {
            for _ in 0..directive.count {
                let tag = StorageTag::new(format!("{name}/{}", self.next_in("storage")))?;
                let is_block = charm.meta.storage.get(&name).is_some_and(|it| it.r#type == "block");
                let pool =
                    if directive.pool.is_empty() && self.is_kubernetes() { "kubernetes" } else { &directive.pool };
                let status = self.new_status(Status::Attached, "");
                self.storage.insert(tag, Storage { owner: Some(unit.clone()), pool: pool.into(), is_block, status });
            }
        }
        Ok(())
    }

    /// The storage that removing these units would destroy, and that which it would detach.
    pub fn storage_fate(&self, units: &[Text], destroy: bool) -> (Vec<Entity<StorageTag>>, Vec<Entity<StorageTag>>) {
        let is_theirs = |storage: &Storage| storage.owner.as_ref().is_some_and(|it| units.contains(&it.id().into()));
        let tags = self.storage.iter().filter(|(_, storage)| is_theirs(storage)).map(|(tag, _)| Entity::from(tag));
        tags.partition(|it: &Entity<StorageTag>| destroy || !self.storage[&it.tag].is_persistent())
    }

    pub fn release_storage(&mut self, unit: &str, destroy: bool) {
        let (destroyed, detached) = self.storage_fate(&[unit.into()], destroy);
        self.storage.retain(|tag, _| destroyed.iter().all(|it| it.tag != *tag));
        for Entity { tag, .. } in detached {
            let status = self.new_status(Status::Detached, "");
            self.storage.entry(tag).and_modify(|storage| (storage.owner, storage.status) = (None, status));
        }
    }
}

pub fn route(routes: &mut Routes) {
    routes.read_each(api::Storage::LIST_STORAGE_DETAILS, "", |model, _| {
        Ok(model.storage.iter().map(|(tag, storage)| storage.details(tag)).collect())
    });
}
