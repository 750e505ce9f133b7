//! Merges an overlay into a bundle, by Juju's rules.

use std::collections::BTreeSet;

use super::tree::{Mapping, Node, Value};
use crate::bundle::fault::Faults;

/// Gives each thing that has two spellings one of them, so that an overlay's value replaces the bundle's.
pub fn normalize(document: &mut Node, faults: &mut Faults) {
    let Some(top) = document.map_mut() else { return };
    if let Some(services) = top.remove("services") {
        match top.contains_key("applications") {
            true => faults.add(&services.place, "`services` is the old name of `applications`; use only one"),
            false => drop(top.insert("applications".to_owned(), services)),
        }
    }
    let is_given = |count: &Node| !count.is_null() && count.text() != Some("0");
    for application in document.children_mut("applications").filter_map(Node::map_mut) {
        // Juju would ignore a whole document in which one placement lacks its list.
        if let Some(to) = application.get_mut("to").filter(|to| to.text().is_some_and(|text| !text.is_empty())) {
            to.value = Value::List(vec![to.clone()]);
        }
        let Some(scale) = application.remove("scale") else { continue };
        if !application.get("num_units").is_some_and(is_given) {
            application.insert("num_units".to_owned(), scale);
        } else if is_given(&scale) {
            faults.add(&scale.place, "give either `scale` or `num_units`, not both");
        }
    }
}

pub fn merge(bundle: &mut Node, overlay: Node, faults: &mut Faults) {
    let (Some(bundle), Value::Map(overlay)) = (bundle.map_mut(), overlay.value) else { return };
    let (mut removed, mut relations) = (BTreeSet::new(), None);
    for (key, node) in overlay.into_iter().filter(|(_, node)| !node.is_null()) {
        match (key.as_str(), node.value) {
            ("applications" | "saas", Value::Map(entries)) => {
                let section = bundle.entry(key).or_insert_with(|| Node::empty(node.place));
                for (name, entry) in entries {
                    if entry.is_null() {
                        removed.insert(name.clone());
                    }
                    merge_entry(section, name, entry);
                }
            }
            ("relations", Value::List(items)) => relations = Some((node.place, items)),
            ("applications" | "saas", _) => faults.add(&node.place, format!("`{key}` must be a map")),
            ("relations", _) => faults.add(&node.place, "`relations` must be a list"),
            ("bundle" | "description" | "tags", _) if bundle.contains_key(&key) => {}
            (_, value) => drop(bundle.insert(key, Node { place: node.place, value })),
        }
    }
    let mut kept = match bundle.remove("relations") {
        Some(Node { place, value: Value::List(items) }) => Some((place, items)),
        Some(node) if !node.is_null() => return faults.add(&node.place, "`relations` must be a list"),
        _ => None,
    };
    if let Some((_, items)) = &mut kept {
        items.retain(|relation| removed.is_empty() || !involves(relation, &removed));
        items.extend(relations.take().into_iter().flat_map(|(_, added)| added));
    }
    if let Some((place, items)) = kept.or(relations) {
        bundle.insert("relations".to_owned(), Node { place, value: Value::List(items) });
    }
}

fn involves(relation: &Node, applications: &BTreeSet<String>) -> bool {
    let Value::List(ends) = &relation.value else { return false };
    ends.iter().filter_map(|end| end.text()?.split(':').next()).any(|name| applications.contains(name))
}

/// Merges one application or consumed offer. An empty one is removed.
fn merge_entry(section: &mut Node, name: String, entry: Node) {
    if section.is_null() {
        section.value = Value::Map(Mapping::new());
    }
    let Some(section) = section.map_mut() else { return };
    match (section.get_mut(&name).and_then(Node::map_mut), entry.value) {
        (_, Value::Null) => drop(section.remove(&name)),
        (Some(present), Value::Map(fields)) => {
            fields.into_iter().for_each(|(key, field)| merge_field(present, key, field))
        }
        (_, value) => drop(section.insert(name, Node { place: entry.place, value })),
    }
}

/// A map is merged one level deep, and an empty entry in it is removed. Anything else is replaced.
fn merge_field(application: &mut Mapping, key: String, field: Node) {
    let Value::Map(entries) = field.value else { return drop(application.insert(key, field)) };
    let is_exposure = key == "exposed-endpoints";
    let mut merged = match application.remove(&key) {
        Some(Node { value: Value::Map(present), .. }) => present,
        _ => Mapping::new(),
    };
    for (name, entry) in entries {
        let is_empty_rule = is_exposure && entry.map().is_some_and(|rule| rule.values().all(Node::is_null));
        if entry.is_null() || is_empty_rule {
            merged.remove(&name)
        } else {
            merged.insert(name, entry)
        };
    }
    application.insert(key, Node { place: field.place, value: Value::Map(merged) });
}
