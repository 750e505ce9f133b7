//! Checks that the parts of a bundle agree with each other.

use std::collections::{BTreeMap, BTreeSet};

use crate::bundle::fault::{Faults, hint};
use crate::bundle::spec::{Host, Spec};
use crate::error::some_of;

/// More is surely a mistake, and each unit is a step of the plan.
const MAX_UNITS: u64 = 100_000;

pub fn verify(spec: &Spec, is_saas: impl Fn(&str) -> bool, faults: &mut Faults) {
    for relation in &spec.relations {
        for name in relation.iter().map(|end| end.application()) {
            if !spec.applications.contains_key(name) && !is_saas(name) {
                let cause = no_application(spec, name, faults);
                faults.add(&relation.place, cause);
            }
        }
        if relation[0].application() == relation[1].application() {
            faults.add(&relation.place, format!("{} cannot be related to itself", relation[0].application()));
        }
    }
    for (name, url) in spec.saas.iter().filter(|(name, _)| spec.applications.contains_key(*name)) {
        faults.add(&url.place, format!("{name} is both an application and in `saas`; rename one"));
    }
    let (mut offered_by, mut units) = (BTreeMap::new(), 0);
    for (name, application) in &spec.applications {
        for (offer, at) in &application.offers {
            if let Some(other) = offered_by.insert(offer, name) {
                faults.add(&at.place, format!("{other} has an offer named {offer} too; rename one"));
            }
        }
        let before = units;
        units += u64::from(application.units);
        if before <= MAX_UNITS && units > MAX_UNITS {
            faults.add(&application.place, format!("the bundle is over the limit of {MAX_UNITS} units"));
        }
    }
    verify_placements(spec, faults);
    verify_order(spec, faults);
}

fn no_application(spec: &Spec, name: &str, faults: &Faults) -> String {
    let hint = if faults.is_full() { String::new() } else { format!("; {}", hint(name, spec.applications.keys())) };
    format!("the bundle has no application {name:?}{hint}")
}

fn verify_placements(spec: &Spec, faults: &mut Faults) {
    let mut used = BTreeSet::new();
    for (name, application) in &spec.applications {
        if let Some(extra) = application.to.get(application.units as usize) {
            let (placements, units) = (application.to.len(), application.units);
            faults.add(&extra.place, format!("{name} has more placements ({placements}) than units ({units})"));
        }
        for target in &application.to {
            let host = target.host.application().map(|host| (host, spec.applications.get(host)));
            let cause = match (&target.host, host) {
                (Host::Machine(id), _) if spec.machines.contains_key(id) => {
                    used.insert(*id);
                    continue;
                }
                (Host::Machine(id), _) => format!("{name} is placed on machine {id}, which is not in `machines`"),
                (_, Some((kind @ ("lxd" | "kvm"), None))) => {
                    format!("for a container on a new machine, write {kind}:new")
                }
                (_, Some((host, None))) => no_application(spec, host, faults),
                (Host::Unit(_, number), Some((host, Some(other)))) if *number >= other.units => {
                    format!("{name} is placed beside {host}/{number}, but `num_units` of {host} is {}", other.units)
                }
                _ => continue,
            };
            faults.add(&target.place, cause);
        }
    }
    for (id, machine) in spec.machines.iter().filter(|(id, _)| !used.contains(*id)) {
        let cause = match spec.kubernetes {
            Some(_) => "a bundle for Kubernetes cannot have `machines`".to_owned(),
            None => format!("no unit is placed on machine {id}; remove it, or name it in a `to`"),
        };
        faults.add(&machine.place, cause);
    }
}

fn verify_order(spec: &Spec, faults: &mut Faults) {
    let mut done: BTreeSet<_> = spec.placement_order().into_iter().collect();
    let stuck: BTreeSet<_> = spec.applications.keys().map(String::as_str).filter(|name| !done.contains(name)).collect();
    for start in &stuck {
        // Each of these waits for another, so following them leads into a cycle.
        let (mut path, mut name) = (Vec::new(), *start);
        while done.insert(name) {
            let mut targets = spec.applications[name].to.iter();
            let next = targets.find_map(|target| Some((target, *stuck.get(target.host.application()?)?)));
            let Some((target, host)) = next else { break };
            path.push((name, target));
            name = host;
        }
        if let Some(first) = path.iter().position(|(each, _)| *each == name) {
            let names: Vec<_> = path[first..].iter().map(|(name, _)| *name).collect();
            faults.add(&path[first].1.place, format!("the placements of {} form a cycle", some_of(&names)));
        }
    }
}
