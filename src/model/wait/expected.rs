//! Which hooks Juju runs on a unit for a change.

use super::layout::{Layout, Side, Unit, sides};
use crate::model::journal::{Baseline, Cause, Change};
use crate::names::application_of;
use crate::types::Status;

pub(super) struct Hook {
    /// Such as `db-relation-changed hook for web/0`. The agent's status is `running` and this while the hook runs.
    pub name: String,
    /// Whether Juju is sure to run it.
    pub is_certain: bool,
}

pub(super) fn hooks(change: &Change, baseline: &Baseline, unit: &Unit<'_>, layout: &Layout<'_>) -> Vec<Hook> {
    let hook = |name: String| Hook { name, is_certain: change.is_certain };
    let application = change.application.as_str();
    let current = || sides(&layout.status.relations, application).filter(Side::runs_hooks);
    let earlier = || sides(&baseline.relations, application).filter(Side::runs_hooks);
    let was_steady = |name: &str| baseline.units.get(name).is_some_and(|unit| unit.was_steady);
    // A unit says goodbye only to what it has met. A steady unit has met the steady units of a joined relation.
    let has_met = |side: &Side<'_>| was_steady(unit.name) && side.relation.status.status == Status::Joined;
    // `relation-changed` always follows `relation-joined`, and is where a charm reads the other unit's data.
    let meeting =
        |side: &Side<'_>, other: &Unit<'_>| hook(format!("{}-relation-changed hook for {}", side.own.name, other.name));

    let mut hooks = Vec::new();
    match &change.cause {
        Cause::Config { .. } => hooks.push(hook("config-changed hook".into())),
        Cause::Charm => hooks.push(hook("upgrade-charm hook".into())),
        Cause::RelationAdded { endpoint, other } => {
            for side in current().filter(|side| side.own.name == *endpoint && side.far.application == *other) {
                if !side.is_container_scoped() {
                    hooks.push(hook(format!("{endpoint}-relation-created hook")));
                }
                hooks.extend(counterparts(&side, unit, layout).map(|other| meeting(&side, other)));
            }
        }
        Cause::UnitsAdded { of } => {
            let is_new = |unit: &Unit<'_>| application_of(unit.name) == of && !baseline.units.contains_key(unit.name);
            for side in current() {
                let others = counterparts(&side, unit, layout).filter(|other| is_new(unit) || is_new(other));
                hooks.extend(others.map(|other| meeting(&side, other)));
            }
        }
        Cause::RelationRemoved { endpoint, other } => {
            for side in earlier().filter(|side| side.own.name == *endpoint && side.far.application == *other) {
                let is_certain = change.is_certain && has_met(&side) && !side.is_container_scoped();
                hooks.push(Hook { name: format!("{endpoint}-relation-broken hook"), is_certain });
            }
        }
        Cause::UnitsRemoved { of } => {
            for side in earlier().filter(|side| side.far.application == *of && !side.is_container_scoped()) {
                let gone = baseline.units.keys().filter(|name| application_of(name) == of && !layout.is_alive(name));
                hooks.extend(gone.map(|name| Hook {
                    name: format!("{}-relation-departed hook for {name}", side.own.name),
                    is_certain: change.is_certain && has_met(&side) && was_steady(name),
                }));
            }
        }
        Cause::Resolved { .. } | Cause::Tasks(_) => {}
    }
    hooks
}

/// Returns the units that `unit` can meet in a relation by now.
fn counterparts<'a>(
    side: &Side<'_>,
    unit: &'a Unit<'_>,
    layout: &'a Layout<'_>,
) -> impl Iterator<Item = &'a Unit<'a>> + use<'a> {
    let is_global = !side.is_container_scoped();
    let is_open = matches!(side.relation.status.status, Status::Joining | Status::Joined);
    layout.units_of(&side.far.application).iter().filter(move |other| {
        let is_in_scope = other.name != unit.name && (is_global || other.principal == unit.principal);
        is_open && is_in_scope && other.is_idle() && other.is_alive()
    })
}
