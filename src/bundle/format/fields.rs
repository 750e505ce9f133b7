//! Reads the fields of one map. A field with a fault is noted, and read as absent.

use std::str::FromStr;

use super::tree::{Mapping, Node, Value};
use crate::bundle::fault::{Faults, nearest};
use crate::bundle::spec::{Annotations, At, Entries};
use crate::compat::base_of_series;
use crate::tags::ParseError;
use crate::types::Base;

/// Keys that people and tools add, and that Juju ignores.
const NOTES: &str = "name summary description comment comments docs issues source website contact maintainers \
    links type variables local_overlay_enabled plan";

/// Words that are used by mistake, and the keys that are meant.
const SLIPS: [(&str, &str); 6] = [
    ("config", "options"),
    ("units", "num_units"),
    ("integrations", "relations"),
    ("apps", "applications"),
    ("bind", "bindings"),
    ("endpoint-bindings", "bindings"),
];

static EMPTY: Mapping = Mapping::new();

pub struct Fields<'a, 'f> {
    map: &'a Mapping,
    pub faults: &'f mut Faults,
}

impl<'a, 'f> Fields<'a, 'f> {
    /// `known` has the keys that Juju reads here. Juju ignores any other, which is a fault if it looks like one of them.
    pub fn new(node: &'a Node, what: &str, known: &[&'static str], faults: &'f mut Faults) -> Self {
        if node.map().is_none() && !node.is_null() {
            faults.add(&node.place, format!("{what} must be a map of `key: value` lines"));
        }
        let map = node.map().unwrap_or(&EMPTY);
        for (key, field) in map.iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            if key.starts_with(['_', '.']) || key.starts_with("x-") || NOTES.split(' ').any(|note| note == key) {
                continue;
            }
            let slip = SLIPS.iter().find(|(slip, meant)| slip == key && known.contains(meant)).map(|(_, meant)| *meant);
            match slip.or_else(|| nearest(key, known.iter().copied())) {
                Some(meant) => faults.add(&field.place, format!("{what} has no key {key:?}; did you mean `{meant}`?")),
                None => faults.warn(&field.place, format!("{what} has no key {key:?}, so it is ignored")),
            }
        }
        Self { map, faults }
    }

    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.map.get(key).filter(|node| !node.is_null())
    }

    /// Reads a scalar. An empty one is absent, as it is for Juju.
    pub fn read<T>(&mut self, key: &str, read: impl FnOnce(&'a Node, &'a str) -> Result<T, String>) -> Option<At<T>> {
        let node = self.get(key).filter(|node| node.text() != Some(""))?;
        scalar(node, key, self.faults, read)
    }

    pub fn parse<T: FromStr<Err = ParseError>>(&mut self, key: &str) -> Option<At<T>> {
        self.read(key, |_, text| parse(text))
    }

    pub fn flag(&mut self, key: &str) -> Option<At<bool>> {
        self.read(key, |node, _| {
            node.scalar().and_then(|it| it.as_bool()).ok_or(format!("`{key}` must be true or false"))
        })
    }

    pub fn count(&mut self, key: &str) -> Option<At<u32>> {
        self.read(key, |node, _| {
            let count = node.scalar().and_then(|it| it.as_integer()?.try_into().ok());
            count.ok_or(format!("`{key}` must be a whole number, 0 or more"))
        })
    }

    /// Returns the items of a list. One scalar counts as a list of one.
    pub fn list(&mut self, key: &str) -> &'a [Node] {
        let Some(node) = self.get(key) else { return &[] };
        match &node.value {
            Value::List(items) => items,
            Value::Scalar(scalar) if scalar.text.is_empty() => &[],
            Value::Scalar(_) => std::slice::from_ref(node),
            _ => {
                self.faults.add(&node.place, format!("`{key}` must be a list"));
                &[]
            }
        }
    }

    pub fn items<T>(&mut self, key: &str, read: impl Fn(&'a str) -> Result<T, String>) -> Vec<At<T>> {
        self.list(key).iter().filter_map(|item| scalar(item, key, self.faults, |_, text| read(text))).collect()
    }

    pub fn map(&mut self, key: &str) -> &'a Mapping {
        let Some(node) = self.get(key) else { return &EMPTY };
        node.map().unwrap_or_else(|| {
            self.faults.add(&node.place, format!("`{key}` must be a map of `key: value` lines"));
            &EMPTY
        })
    }

    /// Reads a map of scalars, without its empty entries. `read` is given each name and value.
    pub fn entries<T>(&mut self, key: &str, read: impl Fn(&str, &'a str) -> Result<T, String>) -> Entries<T> {
        let entries = self.map(key).iter().filter(|(_, node)| !node.is_null() && node.text() != Some(""));
        let entry = |(name, node): (&'a String, &'a Node)| {
            Some((name.clone(), scalar(node, name, self.faults, |_, text| read(name, text))?))
        };
        entries.filter_map(entry).collect()
    }

    pub fn annotations(&mut self) -> Annotations {
        let entries = self.entries("annotations", |key, value| match key.is_empty() || key.contains('.') {
            true => Err(format!("the annotation's key {key:?} may not be empty or hold a dot")),
            false => Ok(value.to_owned()),
        });
        entries.into_iter().map(|(key, entry)| (key, entry.value)).collect()
    }

    /// Reads a base, or the series that names one.
    pub fn base(&mut self, key: &str) -> Option<Base> {
        let unknown = |series| format!("{series:?} is not a known series; use `{key}`, such as ubuntu@24.04");
        let base = self.parse::<Base>(key);
        let series = self.read("series", |_, series| match base_of_series(series) {
            // It marks an old Kubernetes charm, and names no system.
            _ if series == "kubernetes" => Ok(None),
            None if base.is_none() => Err(unknown(series)),
            Some(own) if base.as_ref().is_some_and(|base| !crate::charm::same_base(base, &own)) => {
                Err(format!("the series {series} and `{key}` name different systems; remove one"))
            }
            own => Ok(own),
        });
        base.map(|base| base.value).or(series.and_then(|series| series.value))
    }
}

fn scalar<'a, T>(
    node: &'a Node,
    key: &str,
    faults: &mut Faults,
    read: impl FnOnce(&'a Node, &'a str) -> Result<T, String>,
) -> Option<At<T>> {
    let text = node.text().ok_or_else(|| format!("`{key}` needs a single value; quote one that has brackets or `: `"));
    let value = faults.check(&node.place, text.and_then(|text| read(node, text)))?;
    Some(At { place: node.place.clone(), value })
}

pub fn parse<T: FromStr<Err = ParseError>>(text: &str) -> Result<T, String> {
    checked(text.parse())
}

pub fn checked<T>(result: Result<T, ParseError>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}
