//! The history of each unit's agent, and the hooks that relations run. A wait reads these to follow a change.

use super::units::Unit;
use crate::fake::prelude::*;

/// Every unit meets every unit that it is related to, so the cost grows with the square of their number.
pub const MAX_UNITS: usize = 200;
const MAX_ENTRIES: usize = 2000;

impl Unit {
    pub fn set_agent(&mut self, status: DetailedStatus) {
        if self.history.len() == MAX_ENTRIES {
            self.history.pop_front();
        }
        self.history.push_back(status.clone());
        self.agent = status;
    }
}

impl Model {
    /// Tells a new unit of the relations that its application has.
    pub fn run_created_hooks(&mut self, name: &str) -> Result<()> {
        let application = &self.unit(name)?.application;
        let ends = self.relations.values().filter_map(|relation| relation.end_of(application));
        let hooks: Vec<_> = ends.filter_map(|end| relation_hook(end, "created")).collect();
        hooks.iter().try_for_each(|hook| self.run_hook(name, hook))
    }

    /// Runs the hooks with which a unit meets (`joined`, `changed`) or leaves (`departed`) the units of its relations.
    ///
    /// Those units run the same hooks for it. `relation` narrows this to one relation, and to this unit's own hooks.
    pub fn run_pair_hooks(&mut self, name: &str, kinds: &[&str], relation: Option<i64>) -> Result<()> {
        if !self.keeps_history {
            return Ok(());
        }
        let unit = self.unit(name)?;
        let host = |name: &str, unit: &Unit| unit.principal.clone().unwrap_or_else(|| name.into());
        let mut hooks = Vec::new();
        for (_, each) in self.relations.iter().filter(|(id, _)| relation.is_none_or(|only| only == **id)) {
            let Some((own, far)) = each.sides(&unit.application).filter(|_| unit.is_started) else { continue };
            let others = self.units_of(&far.application_name).filter(|(other_name, other)| {
                let is_in_scope = !each.is_in_container() || host(other_name, other) == host(name, unit);
                *other_name != name && other.is_started && is_in_scope
            });
            for (other, _) in others {
                let runners = [(name, own, other.as_str()), (other.as_str(), far, name)];
                for (runner, end, subject) in &runners[..if relation.is_some() { 1 } else { 2 }] {
                    let names = kinds.iter().filter_map(|kind| relation_hook(end, kind));
                    hooks.extend(names.map(|hook| (Text::from(*runner), hook, Text::from(*subject))));
                }
            }
        }
        hooks.iter().try_for_each(|(runner, hook, subject)| self.run_hook_for(runner, hook, Some(subject)))
    }
}

/// Returns the name of a relation's hook. The `juju-info` endpoint that every charm provides has none.
pub fn relation_hook(end: &Endpoint, kind: &str) -> Option<String> {
    let is_implicit = end.relation.name == "juju-info" && end.relation.role == "provider";
    (!is_implicit).then(|| format!("{}-relation-{kind}", end.relation.name))
}

pub fn route(routes: &mut Routes) {
    routes.read_each(api::Client::STATUS_HISTORY, "history_kind tag filter", |model, request| {
        ensure(model.settings.plays_agents, || unmodelled("status history with manual agents"))?;
        ensure(model.keeps_history, || unmodelled(format_args!("status history with over {MAX_UNITS} units")))?;
        ensure(request.history_kind == "juju-unit", || unmodelled("status history other than of a unit's agent"))?;
        let StatusHistoryFilter { size, date, delta, exclude, .. } = request.filter;
        ensure(delta.is_none() && exclude.is_empty(), || unmodelled("filtering status history by age or message"))?;
        let history = model.unit(&request.tag.id())?.history.iter().filter(|entry| entry.since > date);
        let mut statuses: Vec<_> = history.map(|entry| entry.clone().with_kind("juju-unit")).collect();
        if let Ok(size @ 1..) = usize::try_from(size) {
            statuses.drain(..statuses.len().saturating_sub(size));
        }
        Ok(StatusHistoryEntries::default().with_statuses(statuses))
    });
}
