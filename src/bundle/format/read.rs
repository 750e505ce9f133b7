//! Interprets a merged bundle.

use super::application;
use super::fields::{Fields, checked, parse};
use super::tree::{Node, Value};
use super::verify::verify;
use crate::bundle::fault::Faults;
use crate::bundle::spec::{At, MachineSpec, Spec};
use crate::tags::ApplicationTag;
use crate::types::{Base, OfferUrl, RelationEnd};

const KEYS: [&str; 9] =
    ["applications", "machines", "relations", "saas", "bundle", "series", "default-base", "tags", "description"];

pub fn spec(root: &Node, faults: &mut Faults) -> Spec {
    let mut fields = Fields::new(root, "a bundle", &KEYS, faults);
    let kubernetes = fields.read("bundle", |_, kind| match kind {
        "kubernetes" => Ok(()),
        _ => Err(format!("`bundle` can only be `kubernetes`, not {kind:?}")),
    });
    let mut spec = Spec { kubernetes: kubernetes.map(|kind| kind.place), ..Spec::default() };
    let base = fields.base("default-base");
    let applications = fields.map("applications");
    if applications.is_empty() {
        fields.faults.add(&root.place, "the bundle has no `applications`");
    }
    for (name, node) in applications {
        fields.faults.check(&node.place, ApplicationTag::new(name));
        let read = application::read(name, node, base.as_ref(), spec.kubernetes.is_some(), fields.faults);
        spec.applications.insert(name.clone(), At { place: node.place.clone(), value: read });
    }
    for (id, node) in fields.map("machines") {
        let machine = At { place: node.place.clone(), value: machine(node, base.as_ref(), fields.faults) };
        match number(id) {
            Some(id) => drop(spec.machines.insert(id, machine)),
            None => fields.faults.add(&node.place, format!("a machine's id must be a number, not {id:?}")),
        }
    }
    for (name, node) in fields.map("saas") {
        fields.faults.check(&node.place, ApplicationTag::new(name));
        spec.saas.extend(saas(name, node, fields.faults).map(|url| (name.clone(), url)));
    }
    for node in fields.list("relations") {
        let ends = fields.faults.check(&node.place, relation(node));
        spec.relations.extend(ends.map(|value| At { place: node.place.clone(), value }));
    }
    // One whose URL has a fault still counts as named.
    let is_saas = |name: &str| root.get("saas").is_some_and(|saas| saas.get(name).is_some());
    verify(&spec, is_saas, faults);
    spec
}

/// Reads a number in its one spelling, without a sign or a leading zero.
pub fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|number: &u32| number.to_string() == text)
}

fn machine(node: &Node, default_base: Option<&Base>, faults: &mut Faults) -> MachineSpec {
    let mut fields = Fields::new(node, "a machine", &["constraints", "annotations", "series", "base"], faults);
    MachineSpec {
        base: fields.base("base").or(default_base.cloned()),
        constraints: fields.parse("constraints").map(|it| it.value).unwrap_or_default(),
        annotations: fields.annotations(),
    }
}

fn saas(name: &str, node: &Node, faults: &mut Faults) -> Option<At<OfferUrl>> {
    let mut fields = Fields::new(node, "an entry of `saas`", &["url"], faults);
    if fields.get("url").is_none_or(|url| url.text() == Some("")) {
        fields.faults.add(&node.place, format!("{name} needs the `url` of an offer, such as admin/data.postgresql"));
    }
    fields.read("url", |_, text| match parse::<OfferUrl>(text)? {
        url if url.endpoint().is_some() => Err("an offer is consumed whole; name its endpoint in `relations`".into()),
        url => Ok(url),
    })
}

fn relation(node: &Node) -> Result<[RelationEnd; 2], String> {
    if let Value::List(ends) = &node.value
        && let [one, other] = &ends[..]
        && let (Some(one), Some(other)) = (one.text(), other.text())
    {
        return Ok([checked(one.parse())?, checked(other.parse())?]);
    }
    Err("a relation must be a list of two ends, such as [web:backend, db:sql]".to_owned())
}
