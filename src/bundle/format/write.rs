//! Writes a bundle as YAML that Juju reads back to the same values.

use std::fmt::Write;

use super::tree::{Mapping, Node, Value};
use crate::bundle::scalar::Scalar;
use crate::bundle::spec::EVERY_ADDRESS;

/// Words that YAML 1.1 does not take for strings.
const RESERVED: &str = "y n yes no on off true false null inf infinity nan";

pub fn yaml(mut bundle: Node) -> String {
    let (overlay, mut text) = (split_overlay(&mut bundle), String::new());
    write_map(&mut text, bundle.map().unwrap_or(&Mapping::new()), 0);
    if !overlay.is_empty() {
        text.push_str("---\n");
        write_map(&mut text, &overlay, 0);
    }
    text
}

/// Takes out what Juju accepts only in an overlay: offers, exposed endpoints and the constraint `image-id`.
fn split_overlay(bundle: &mut Node) -> Mapping {
    let names_image =
        |node: &Node| node.get("constraints").and_then(Node::text).is_some_and(|it| it.contains("image-id="));
    let (mut overlay, mut applications) = (Mapping::new(), Mapping::new());
    for (name, application) in bundle.get_mut("applications").and_then(Node::map_mut).into_iter().flatten() {
        application.children_mut("exposed-endpoints").for_each(spell_out_everyone);
        let keys = ["offers", "exposed-endpoints"].into_iter().chain(names_image(application).then_some("constraints"));
        let moved: Mapping = keys.filter_map(|key| application.map_mut()?.remove_entry(key)).collect();
        if !moved.is_empty() {
            applications.insert(name.clone(), Node { place: application.place.clone(), value: Value::Map(moved) });
        }
    }
    if !applications.is_empty() {
        overlay
            .insert("applications".to_owned(), Node { place: bundle.place.clone(), value: Value::Map(applications) });
    }
    if bundle.children_mut("machines").any(|machine| names_image(machine)) {
        overlay.extend(bundle.get("machines").map(|machines| ("machines".to_owned(), machines.clone())));
        bundle
            .children_mut("machines")
            .filter_map(Node::map_mut)
            .for_each(|machine| drop(machine.remove("constraints")));
    }
    overlay
}

/// In an overlay, an empty rule would remove the endpoint.
fn spell_out_everyone(rule: &mut Node) {
    if rule.map().is_none_or(|rule| rule.values().all(Node::is_null)) {
        let node = |value| Node { place: rule.place.clone(), value };
        let cidrs = node(Value::List(EVERY_ADDRESS.map(|cidr| node(Value::Scalar(Scalar::string(cidr)))).into()));
        rule.value = Value::Map(Mapping::from([("expose-to-cidrs".to_owned(), cidrs)]));
    }
}

fn write_map(text: &mut String, map: &Mapping, indent: usize) {
    for (key, node) in map {
        text.extend(std::iter::repeat_n(' ', indent));
        write_string(text, key);
        text.push(':');
        match &node.value {
            Value::Map(map) if !map.is_empty() => {
                text.push('\n');
                write_map(text, map, indent + 2);
                continue;
            }
            Value::List(items) if items.iter().any(|item| item.scalar().is_none()) => {
                for item in items {
                    let _ = write!(text, "\n{:indent$}- ", "");
                    write_inline(text, item);
                }
            }
            _ => {
                text.push(' ');
                write_inline(text, node);
            }
        }
        text.push('\n');
    }
}

fn write_inline(text: &mut String, node: &Node) {
    match &node.value {
        Value::Null => text.push_str("null"),
        Value::Scalar(scalar) if scalar.is_literal => text.push_str(&scalar.text),
        Value::Scalar(scalar) => write_string(text, &scalar.text),
        Value::List(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index == 0 { "" } else { ", " });
                write_inline(text, item);
            }
            text.push(']');
        }
        Value::Map(map) => {
            text.push('{');
            for (index, (key, node)) in map.iter().enumerate() {
                text.push_str(if index == 0 { "" } else { ", " });
                write_string(text, key);
                text.push_str(": ");
                write_inline(text, node);
            }
            text.push('}');
        }
    }
}

fn write_string(text: &mut String, string: &str) {
    let is_plain = string.starts_with(|first: char| first.is_ascii_alphabetic())
        && string.chars().all(|each| each.is_ascii_alphanumeric() || "-_./@=".contains(each))
        && !RESERVED.split(' ').any(|word| string.eq_ignore_ascii_case(word));
    if is_plain {
        return text.push_str(string);
    }
    text.push('"');
    for each in string.chars() {
        let _ = match each {
            '"' | '\\' => write!(text, "\\{each}"),
            '\n' => write!(text, "\\n"),
            '\0'..' ' | '\u{7f}'..='\u{a0}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                write!(text, "\\u{:04x}", u32::from(each))
            }
            _ => write!(text, "{each}"),
        };
    }
    text.push('"');
}
