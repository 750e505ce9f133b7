//! Reads YAML within limits, since aliases let a small text stand for a huge or deep value.

use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value};

use super::text_of;

const MAX_DEPTH: usize = 64;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone)]
struct Node {
    value: Value,
    /// Roughly, in memory.
    bytes: usize,
    depth: usize,
    /// A `<<` without quotes.
    is_merge: bool,
}

/// The first document, or null.
pub fn parse(text: &str) -> Result<Value, String> {
    // Each open list or map: its anchor and its children.
    let mut open: Vec<(usize, Vec<Node>)> = Vec::new();
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    let mut left = MAX_BYTES;
    let mut spend = |bytes| {
        left = left.checked_sub(bytes).ok_or_else(|| format!("it expands to over {} MiB", MAX_BYTES >> 20))?;
        Ok::<_, String>(())
    };
    for item in Parser::new_from_str(text) {
        let (event, _) = item.map_err(|error| format!("line {}: {}", error.marker().line(), error.info()))?;
        let is_map = matches!(event, Event::MappingEnd { .. });
        let (anchor, node) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let node = scalar(&value, matches!(style, ScalarStyle::Plain { .. }));
                spend(node.bytes)?;
                (anchor_id, node)
            }
            Event::Alias { anchor_id, .. } => {
                let node = anchors.get(&anchor_id).ok_or("an alias is inside what it refers to")?;
                check_depth(open.len() + node.depth)?;
                spend(node.bytes)?;
                (0, node.clone())
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((anchor_id, Vec::new()));
                check_depth(open.len())?;
                spend(size_of::<Value>())?;
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (anchor, children) = open.pop().unwrap_or_default();
                (anchor, collection(children, is_map)?)
            }
            _ => continue,
        };
        if anchor != 0 {
            spend(node.bytes)?;
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some((_, siblings)) => siblings.push(node),
            None => return Ok(node.value),
        }
    }
    Ok(Value::Null)
}

fn check_depth(depth: usize) -> Result<(), String> {
    if depth > MAX_DEPTH { Err(format!("it nests deeper than {MAX_DEPTH} levels")) } else { Ok(()) }
}

fn scalar(text: &str, is_plain: bool) -> Node {
    let value = match text {
        _ if !is_plain => text.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => text.parse().map_or_else(|_| text.into(), Value::Number),
    };
    Node { value, bytes: size_of::<Value>() + text.len(), depth: 0, is_merge: is_plain && text == "<<" }
}

fn collection(children: Vec<Node>, is_map: bool) -> Result<Node, String> {
    let bytes = size_of::<Value>() + children.iter().map(|child| child.bytes).sum::<usize>();
    let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
    let value = if is_map { pair_up(children)?.into() } else { children.into_iter().map(|it| it.value).collect() };
    Ok(Node { value, bytes, depth, is_merge: false })
}

fn pair_up(children: Vec<Node>) -> Result<Map<String, Value>, String> {
    let (mut map, mut children) = (Map::new(), children.into_iter());
    while let Some((key, Node { value, .. })) = children.next().zip(children.next()) {
        match value {
            _ if key.depth > 0 => return Err("a key is a list or a map".into()),
            Value::Array(sources) if key.is_merge => sources.into_iter().try_for_each(|it| merge(&mut map, it))?,
            source if key.is_merge => merge(&mut map, source)?,
            value => drop(map.insert(text_of(&key.value), value)),
        }
    }
    Ok(map)
}

/// A map's own keys win, and then those of the earlier source.
fn merge(map: &mut Map<String, Value>, source: Value) -> Result<(), String> {
    let Value::Object(entries) = source else { return Err("`<<` takes a map, or a list of maps".into()) };
    for (key, value) in entries {
        map.entry(key).or_insert(value);
    }
    Ok(())
}
