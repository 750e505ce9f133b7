//! Applications and their units.

use crate::prelude::*;

facade! {
    struct DestroyUnitParams {
        unit_tag: UnitTag, destroy_storage: Option<bool>, dry_run: Option<bool>, force: Option<bool>,
        max_wait: Option<Duration>,
    }
    struct DestroyUnitInfo { destroyed_storage: Vec<Entity<StorageTag>>, detached_storage: Vec<Entity<StorageTag>> }
    struct Payload {
        class: Text, r#type: Text, id: Text, status: Text, labels: Vec<Text>, unit: UnitTag, machine: MachineTag,
    }
}
