use std::fmt;
use std::str::FromStr;

use super::placement::CONTAINER_TYPES;
use super::size::mebibytes;
use crate::tags::ParseError;
use crate::tags::grammar::{self, Check, part, require};
use crate::types::{Constraints, Text};

/// The last two went with Juju 2.
const ARCHITECTURES: &[&str] = &["amd64", "arm64", "ppc64el", "s390x", "riscv64", "armhf", "i386"];
const IP_FAMILIES: &[&str] = &["ipv4", "ipv6", "dual"];

/// Ties each key to its field and to the functions that read and write its value, in the order that Juju prints.
macro_rules! keys {
    ($($key:literal $(| $alias:literal)? => $field:ident, $read:expr, $write:expr;)*) => {
        impl Constraints {
            fn set(&mut self, key: &str, value: &str) -> Check {
                match key {
                    $($key $(| $alias)? => {
                        require(self.$field.is_none(), concat!($key, " is given twice"))?;
                        self.$field = $read(value).map_err(|why| format!("in {key}, {why}"))?.into();
                        Ok(())
                    })*
                    _ => Err(format!("there is no {key:?}; use {}", [$($key),*].join(", "))),
                }
            }

            fn pairs(&self) -> impl Iterator<Item = String> {
                [$(self.$field.as_ref().map(|value| format!("{}={}", $key, $write(value)))),*].into_iter().flatten()
            }
        }
    };
}

keys! {
    "arch" => arch, |value| one_of(ARCHITECTURES, value), Text::as_str;
    "container" => container, |value| one_of(&[CONTAINER_TYPES, &["none"]].concat(), value), Text::as_str;
    "cores" | "cpu-cores" => cores, count, |count| unless_zero(count, "");
    "cpu-power" => cpu_power, count, |count| unless_zero(count, "");
    "instance-role" => instance_role, text, Text::as_str;
    "instance-type" => instance_type, text, Text::as_str;
    "mem" => mem, size, |size| unless_zero(size, "M");
    "root-disk" => root_disk, size, |size| unless_zero(size, "M");
    "root-disk-source" => root_disk_source, text, Text::as_str;
    "tags" => tags, list, joined;
    "spaces" => spaces, spaces, joined;
    "virt-type" => virt_type, text, Text::as_str;
    "zones" => zones, list, joined;
    "allocate-public-ip" => allocate_public_ip, flag, bool::to_string;
    "image-id" => image_id, text, Text::as_str;
    "ip-family" => ip_family, |value| one_of(IP_FAMILIES, value), Text::as_str;
}

fn text(value: &str) -> Result<Text, String> {
    Ok(value.into())
}

fn one_of(words: &[&str], value: &str) -> Result<Text, String> {
    require(value.is_empty() || words.contains(&value), &format!("{value:?} is not one of {}", words.join(", ")))?;
    text(value)
}

fn count(value: &str) -> Result<u64, String> {
    match value.parse() {
        _ if value.is_empty() => Ok(0),
        Ok(count) if !value.starts_with('+') => Ok(count),
        _ => Err("the value must be a whole number that is not negative".to_owned()),
    }
}

fn size(value: &str) -> Result<u64, String> {
    match value.char_indices().next_back() {
        None => Ok(0),
        Some((at, unit @ ('M' | 'G' | 'T' | 'P'))) => mebibytes(&value[..at], unit),
        Some(_) => mebibytes(value, 'M'),
    }
}

fn list(value: &str) -> Result<Vec<Text>, String> {
    Ok(if value.is_empty() { Vec::new() } else { value.split(',').map(Text::from).collect() })
}

fn spaces(value: &str) -> Result<Vec<Text>, String> {
    let spaces = list(value)?;
    for space in &spaces {
        part("space", space.strip_prefix('^').unwrap_or(space), grammar::space)?;
    }
    Ok(spaces)
}

/// Alone among the keys, an empty value leaves this one unset.
fn flag(value: &str) -> Result<Option<bool>, String> {
    match value {
        "" => Ok(None),
        "true" | "True" | "TRUE" | "t" | "T" | "1" => Ok(Some(true)),
        "false" | "False" | "FALSE" | "f" | "F" | "0" => Ok(Some(false)),
        _ => Err("the value must be true or false".to_owned()),
    }
}

fn unless_zero(number: &u64, unit: &str) -> String {
    if *number == 0 { String::new() } else { format!("{number}{unit}") }
}

fn joined(items: &[Text]) -> String {
    items.iter().map(Text::as_str).collect::<Vec<_>>().join(",")
}

/// Splits at every space that has no backslash before it.
fn words(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    for character in text.chars() {
        match (character, words.last_mut()) {
            (' ', Some(word)) if word.ends_with('\\') => word.replace_range(word.len() - 1.., " "),
            (' ', _) | (_, None) => words.push(String::new()),
            (_, Some(word)) => word.push(character),
        }
    }
    words
}

fn read(text: &str) -> Result<Constraints, String> {
    let mut constraints = Constraints::default();
    for word in words(text).iter().map(|word| word.trim()).filter(|word| !word.is_empty()) {
        // Juju would take the next line for a part of this one's value.
        require(!word.contains(char::is_control), "put a space between constraints, not only a tab or line break")?;
        let (key, value) = word.split_once('=').ok_or_else(|| format!("{word:?} is not of the form key=value"))?;
        constraints.set(key, value)?;
    }
    Ok(constraints)
}

/// Reads `key=value` pairs with spaces between them, such as `mem=1.5G cores=2 spaces=dmz,^admin`.
///
/// An empty value, as in `mem=`, overrides the one that would be inherited.
impl FromStr for Constraints {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map_err(|why| ParseError::new("constraints", text, why, "mem=4G cores=2"))
    }
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pairs().map(|pair| pair.replace(' ', "\\ ")).collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::wire::Record;

    #[test]
    fn text_becomes_the_wire_form_and_prints_as_juju_does() {
        for (text, wire, printed) in [
            ("", json!({}), ""),
            (" mem=1.5G  cpu-cores=2\n", json!({"cores": 2, "mem": 1536}), "cores=2 mem=1536M"),
            ("root-disk=0.1", json!({"root-disk": 1}), "root-disk=1M"),
            ("spaces=dmz,^admin", json!({"spaces": ["dmz", "^admin"]}), "spaces=dmz,^admin"),
            ("tags= mem= arch=", json!({"arch": "", "mem": 0, "tags": []}), "arch= mem= tags="),
            (r"instance-type=a\ b", json!({"instance-type": "a b"}), r"instance-type=a\ b"),
            ("allocate-public-ip=F", json!({"allocate-public-ip": false}), "allocate-public-ip=false"),
            ("allocate-public-ip=", json!({}), ""),
        ] {
            let constraints: Constraints = text.parse().unwrap();
            assert_eq!(json!(constraints), wire);
            assert_eq!(constraints.to_string(), printed);
            assert_eq!(printed.parse(), Ok(constraints));
        }
    }

    #[test]
    fn every_declared_field_has_a_key() {
        for field in Constraints::INFO.fields {
            assert_eq!(Constraints::default().set(field.key, ""), Ok(()));
        }
    }

    #[test]
    fn malformed_constraints_are_refused() {
        crate::syntax::assert_refused::<Constraints>(&[
            ("memory=4G", "no \"memory\"; use arch"),
            ("mem", "key=value"),
            ("mem=4GB", "in mem, a size is"),
            ("mem=4G,cores=2", "in mem"),
            ("mem=-1", "not negative"),
            ("mem=1e30", "too large"),
            ("mem=NaN", "a size is"),
            ("cores=1.5", "whole number"),
            ("cores=1 cpu-cores=2", "cores is given twice"),
            ("arch=x86_64", "not one of amd64"),
            ("spaces=a,,b", "in the space \"\""),
            ("allocate-public-ip=yes", "true or false"),
            ("tags=a\ncores=2", "line break"),
        ]);
    }
}
