//! Checks where units are to go, and the storage that goes with them.

use super::Model;
use crate::Result;
use crate::compat::Release;
use crate::error::{invalid, not_found};
use crate::tags::{MachineTag, StorageTag};
use crate::types::{Map, Placement, StorageDirective};

const CONTAINERS: [&str; 2] = ["lxd", "kvm"];
/// The pools that need no cloud.
const MACHINES_OWN_POOLS: [&str; 3] = ["loop", "rootfs", "tmpfs"];

impl Model {
    pub(super) fn placements(&self, texts: &[String], units: u32) -> Result<Vec<Placement>> {
        let placements = texts.iter().flat_map(|text| text.split(',')).map(|text| self.placement(text));
        let placements = placements.collect::<Result<Vec<_>>>()?;
        if placements.len() > units as usize {
            return Err(invalid(format!("there are more placements ({}) than units ({units})", placements.len())));
        }
        Ok(placements)
    }

    pub(super) fn placement(&self, text: &str) -> Result<Placement> {
        let placement: Placement = text.parse()?;
        Ok(if self.release().scopes_placement_by_model() { placement.in_model(&self.tag) } else { placement })
    }

    /// Juju 2 and 3 add a unit before they look for its machine, and leave it unplaced if there is none.
    pub(super) async fn check_machines_exist(&self, placements: &[Placement]) -> Result<()> {
        let ids: Vec<_> = placements.iter().filter(|each| names_machine(each)).map(|each| &each.directive).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let status = self.status_without_storage().await?;
        let missing = ids.into_iter().find(|id| status.machine(id).is_none());
        missing.map_or(Ok(()), |id| Err(not_found(format!("machine {id} not found"))))
    }
}

/// Returns whether a placement is on an existing machine, or in a new container on one.
pub(super) fn names_machine(placement: &Placement) -> bool {
    (placement.scope == "#" || is_in_container(placement)) && MachineTag::new(&placement.directive).is_ok()
}

fn is_in_container(placement: &Placement) -> bool {
    CONTAINERS.contains(&placement.scope.as_str())
}

/// Juju accepts a cloud's storage for a container, and then never places the unit.
pub(super) fn check_storage_fits(
    placements: &[Placement],
    storage: &Map<StorageDirective>,
    is_local_charm: bool,
    release: &Release,
) -> Result<()> {
    let Some(container) = placements.iter().find(|each| is_in_container(each)) else { return Ok(()) };
    for (name, StorageDirective { pool, .. }) in storage {
        if !release.has_storage_in_containers() {
            return Err(invalid(format!("Juju 2 cannot give the storage {name:?} to a unit in {container}")));
        }
        // The CLI leaves the default pool to the controller only for a charm from Charmhub.
        if !MACHINES_OWN_POOLS.contains(&pool.as_str()) && (is_local_charm || !pool.is_empty()) {
            let pools = MACHINES_OWN_POOLS.join(", ");
            return Err(invalid(format!("the storage {name:?} is for a unit in {container}, so name one of: {pools}")));
        }
    }
    Ok(())
}

pub(super) fn storage_to_attach(ids: &[String], units: u32) -> Result<Vec<StorageTag>> {
    if !ids.is_empty() && units != 1 {
        return Err(invalid(format!("`attach_storage` is for a single unit, and not for {units}")));
    }
    ids.iter().map(|id| Ok(StorageTag::new(id)?)).collect()
}
