//! Interprets one application of a bundle.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::fields::{Fields, checked, parse};
use super::read::number;
use super::tree::{Node, Value};
use crate::bundle::fault::Faults;
use crate::bundle::scalar::Scalar;
use crate::bundle::spec::{
    ALL_ENDPOINTS, ApplicationSpec, At, Audience, Charm, Entries, Host, OFFER_ACCESS, OfferSpec, Resource, TRUST,
    Target,
};
use crate::compat::base_of_series;
use crate::names::{charm_name, check_cidr, check_word};
use crate::options::check_key;
use crate::tags::{ApplicationTag, SpaceTag, UserTag};
use crate::types::{Base, Constraints, DeviceConstraints};

const KEYS: &str = "charm channel revision series base resources num_units scale to placement expose \
    exposed-endpoints options annotations constraints storage devices bindings offers trust";

pub fn read(name: &str, node: &Node, base: Option<&Base>, is_kubernetes: bool, faults: &mut Faults) -> ApplicationSpec {
    let mut fields = Fields::new(node, "an application", &KEYS.split(' ').collect::<Vec<_>>(), faults);
    if fields.get("charm").is_none_or(|charm| charm.text() == Some("")) {
        fields.faults.add(&node.place, format!("{name} has no `charm`"));
    }
    let unknown = || At { place: node.place.clone(), value: Charm::Uploaded(String::new()) };
    let charm = fields.read("charm", |_, text| charm(text)).unwrap_or_else(unknown);
    // An overlay that swaps in a local charm usually leaves these behind, and Juju ignores them.
    let is_published = matches!(charm.value, Charm::Charmhub(_));
    let channel = fields.parse("channel").filter(|_| is_published);
    let revision = fields.count("revision").filter(|_| is_published);
    if let Some(revision) = revision.as_ref().filter(|_| fields.get("channel").is_none_or(|it| it.text() == Some(""))) {
        fields.faults.add(&revision.place, "a `revision` needs a `channel`, for later refreshes to follow");
    }
    let word = |what, name: &str| checked(check_word(what, name, "data"));
    ApplicationSpec {
        charm,
        channel: channel.map(|it| it.value),
        revision: revision.map(|it| it.value),
        base: fields.base("base").or(base.cloned()),
        units: fields.count("num_units").map_or(0, |it| it.value),
        to: targets(&mut fields, is_kubernetes),
        options: options(&mut fields),
        constraints: fields.parse("constraints"),
        storage: fields.entries("storage", |name, text| word("storage name", name).and_then(|()| parse(text))),
        devices: fields.entries("devices", |name, text| {
            word("device name", name).and_then(|()| parse::<DeviceConstraints>(text)).map(|_| text.to_owned())
        }),
        bindings: fields.entries("bindings", |_, name| space(name)),
        resources: resources(&mut fields),
        annotations: fields.annotations(),
        exposure: exposure(&mut fields),
        offers: offers(&mut fields),
    }
}

fn charm(text: &str) -> Result<Charm, String> {
    if Path::new(text).is_absolute() {
        return existing(text, "charm").map(Charm::Path);
    }
    if text.starts_with("local:") {
        return Ok(Charm::Uploaded(text.to_owned()));
    }
    if text.starts_with("cs:") {
        return Err(format!("{text} is from the Charm Store, which has closed; use the charm's name on Charmhub"));
    }
    // A URL may have an architecture and a series, which Juju ignores.
    let mut segments = text.strip_prefix("ch:").unwrap_or(text).split('/');
    let name = segments.next_back().unwrap_or_default();
    let is_platform =
        |word: &str| base_of_series(word).is_some() || format!("arch={word}").parse::<Constraints>().is_ok();
    if name.ends_with(".charm") || !segments.all(is_platform) {
        return Err(format!("{text:?} is not a name on Charmhub; start a path with ./"));
    }
    match name.rsplit_once('-').filter(|(_, revision)| number(revision).is_some()) {
        Some((name, revision)) => {
            Err(format!("write the charm as {name}, with `revision: {revision}` and a `channel`"))
        }
        None => Ok(Charm::Charmhub(checked(charm_name(name))?.into())),
    }
}

fn existing(path: &str, what: &str) -> Result<PathBuf, String> {
    std::fs::metadata(path).map(|_| path.into()).map_err(|error| format!("cannot read the {what} {path}: {error}"))
}

fn space(name: &str) -> Result<String, String> {
    checked(SpaceTag::new(name)).map(|_| name.to_owned())
}

fn targets(fields: &mut Fields<'_, '_>, is_kubernetes: bool) -> Vec<At<Target>> {
    if is_kubernetes {
        for node in ["to", "placement"].map(|key| fields.get(key)).into_iter().flatten() {
            fields.faults.warn(&node.place, "Juju ignores a placement on Kubernetes; use the constraint `tags`");
        }
        return Vec::new();
    }
    if let Some(node) = fields.get("placement") {
        fields.faults.add(&node.place, "`placement` is only for `bundle: kubernetes`; use `to`");
    }
    fields.items("to", |text| {
        let invalid = || format!("{text:?} is not a placement such as 0, lxd:0, new, lxd:new, db or db/0");
        target(text).ok_or_else(invalid)
    })
}

fn target(text: &str) -> Option<Target> {
    let (container, host) = match text.split_once(':') {
        Some(("lxd" | "lxc", host)) => (Some("lxd"), host),
        Some(("kvm", host)) => (Some("kvm"), host),
        Some(_) => return None,
        None => (None, text),
    };
    let application = |name: &str| ApplicationTag::new(name).ok().filter(|_| name != "new").map(|_| name.to_owned());
    let host = match host.split_once('/') {
        Some((name, unit)) => Host::Unit(application(name)?, number(unit)?),
        None if host == "new" => Host::New,
        None => number(host).map(Host::Machine).or_else(|| application(host).map(Host::Application))?,
    };
    Some(Target { container, host })
}

fn options(fields: &mut Fields<'_, '_>) -> Entries<Option<Scalar>> {
    let mut options = Entries::new();
    for (key, node) in fields.map("options") {
        if fields.faults.check(&node.place, check_key(key)).is_none() {
            continue;
        }
        if matches!(node.value, Value::List(_) | Value::Map(_)) {
            let cause = format!("the option {key:?} needs a single value; quote one that has brackets or `: `");
            fields.faults.add(&node.place, cause);
        }
        options.insert(key.clone(), At { place: node.place.clone(), value: node.scalar().cloned() });
    }
    if let Some(At { place, value }) = fields.flag(TRUST).filter(|trust| trust.value || !options.contains_key(TRUST)) {
        options
            .insert(TRUST.to_owned(), At { place, value: Some(Scalar { text: value.to_string(), is_literal: true }) });
    }
    options
}

fn resources(fields: &mut Fields<'_, '_>) -> Entries<Resource> {
    let resources = fields.entries("resources", |name, text| {
        checked(check_word("resource name", name, "database-image"))?;
        Ok(match text.parse::<i64>() {
            // A negative revision means the newest.
            Ok(revision) => revision.try_into().ok().map(Resource::Revision),
            Err(_) if Path::new(text).is_absolute() => Some(Resource::File(existing(text, "resource")?)),
            Err(_) => Some(Resource::Image(text.to_owned())),
        })
    });
    resources.into_iter().filter_map(|(name, At { place, value })| Some((name, At { place, value: value? }))).collect()
}

fn exposure(fields: &mut Fields<'_, '_>) -> Option<Entries<Audience>> {
    let mut rules = Entries::new();
    for (endpoint, node) in fields.map("exposed-endpoints") {
        const KEYS: [&str; 2] = ["expose-to-cidrs", "expose-to-spaces"];
        // A rule that names nobody allows everybody, so no key of it may be ignored.
        for key in node.map().into_iter().flat_map(|rule| rule.keys()).filter(|key| !KEYS.contains(&key.as_str())) {
            fields
                .faults
                .add(&node.place, format!("an exposed endpoint takes only {}, not {key:?}", KEYS.join(" and ")));
        }
        let mut rule = Fields::new(node, "an exposed endpoint", &KEYS, fields.faults);
        let cidrs = rule.items(KEYS[0], |cidr| checked(check_cidr(cidr)).map(|()| cidr.to_owned()));
        let value = Audience::new(values(cidrs), values(rule.items(KEYS[1], space)));
        rules.insert(endpoint.clone(), At { place: node.place.clone(), value });
    }
    match fields.flag("expose") {
        Some(At { place, value: true }) if rules.is_empty() => {
            rules.insert(ALL_ENDPOINTS.to_owned(), At { place, value: Audience::everyone() });
        }
        Some(At { place, value: true }) => {
            fields.faults.add(&place, "`expose: true` opens every endpoint, which contradicts `exposed-endpoints`");
        }
        None if rules.is_empty() => return None,
        _ => {}
    }
    Some(rules)
}

fn offers(fields: &mut Fields<'_, '_>) -> Entries<OfferSpec> {
    let mut offers = Entries::new();
    for (name, node) in fields.map("offers").iter().filter(|(_, node)| !node.is_null()) {
        fields
            .faults
            .check(&node.place, ApplicationTag::new(name).map_err(|error| format!("the offer's name: {error}")));
        let mut offer = Fields::new(node, "an offer", &["endpoints", "acl"], fields.faults);
        if offer.list("endpoints").is_empty() {
            offer.faults.add(&node.place, format!("the offer {name} has no `endpoints`"));
        }
        let endpoints =
            offer.items("endpoints", |name| checked(check_word("endpoint name", name, "db")).map(|()| name.into()));
        let access = offer.entries("acl", |user, level| match OFFER_ACCESS.contains(&level) {
            true => checked(UserTag::new(user)).map(|_| level.to_owned()),
            false => Err(format!("{level:?} is no level of access to an offer; use {}", OFFER_ACCESS.join(", "))),
        });
        let access = access.into_iter().map(|(user, level)| (user, level.value)).collect();
        offers.insert(
            name.clone(),
            At { place: node.place.clone(), value: OfferSpec { endpoints: values(endpoints), access } },
        );
    }
    offers
}

fn values(items: Vec<At<String>>) -> BTreeSet<String> {
    items.into_iter().map(|item| item.value).collect()
}
