//! Builds a tree from YAML's events.
//!
//! Scalars stay text, so the password `0123` is not read as a number. Nodes live in one list and
//! refer to each other by index, so an alias copies nothing.

use std::collections::{BTreeMap, HashMap};

use granit_parser::{Event, Parser, ScalarStyle, ScanError};

use crate::store::StoreError;

const MAX_DEPTH: usize = 32;
/// Merges (`<<`) are the one way in which a small file can make a large tree.
const MAX_MERGED_KEYS: usize = 100_000;

pub(super) struct Node {
    pub line: usize,
    pub content: Content,
}

pub(super) enum Content {
    /// `is_null` marks a plain `null`, `~` or nothing; as a key, its text still counts.
    Scalar {
        text: String,
        is_null: bool,
    },
    List(Vec<usize>),
    Map(BTreeMap<String, usize>),
}

/// The nodes of the first document, and which of them is its root.
pub(super) fn parse(text: &str) -> Result<(Vec<Node>, Option<usize>), StoreError> {
    let mut builder = Builder::default();
    for item in Parser::new_from_str(text) {
        let (event, span) = item.map_err(|error| syntax_error(text, &error))?;
        let Some(node) = builder.take(event, span.start.line())? else {
            continue;
        };
        match builder.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => return Ok((builder.nodes, Some(node))),
        }
    }
    Ok((builder.nodes, None))
}

fn syntax_error(text: &str, error: &ScanError) -> StoreError {
    let line = error.marker().line();
    // Text pasted from a web page has these. They look like spaces, and the parser stumbles only a line later.
    let mut near = text.lines().zip(1..=line).skip(line.saturating_sub(2));
    match near.find(|(text, _)| text.contains('\u{a0}')) {
        Some((_, line)) => StoreError::new("invalid YAML: replace the no-break space with a plain one").on_line(line),
        None => StoreError::new(format!("invalid YAML: {}", error.info())).on_line(line),
    }
}

/// A list or map whose end has not been read yet.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<usize>,
}

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    open: Vec<Open>,
    anchors: HashMap<usize, usize>,
    merged_keys: usize,
}

impl Builder {
    /// Gives the node that this event completes, if it completes one.
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<Option<usize>, StoreError> {
        let fault = |cause: &str| StoreError::new(cause).on_line(line);
        match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_null = matches!(style, ScalarStyle::Plain { .. })
                    && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                let content = Content::Scalar { text: value.into_owned(), is_null };
                Ok(Some(self.add(Node { line, content }, anchor_id)))
            }
            Event::Alias { anchor_id, .. } => match self.anchors.get(&anchor_id) {
                Some(node) => Ok(Some(*node)),
                None => Err(fault("an alias may not be inside what it refers to")),
            },
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if self.open.len() == MAX_DEPTH {
                    return Err(fault(&format!("nesting is over the limit of {MAX_DEPTH} levels")));
                }
                self.open.push(Open { line, anchor: anchor_id, children: Vec::new() });
                Ok(None)
            }
            Event::SequenceEnd { .. } => self.close(|_, items| Ok(Content::List(items))),
            Event::MappingEnd { .. } => self.close(Self::pair_up),
            _ => Ok(None),
        }
    }

    fn close(
        &mut self,
        finish: fn(&mut Self, Vec<usize>) -> Result<Content, StoreError>,
    ) -> Result<Option<usize>, StoreError> {
        let Some(Open { line, anchor, children }) = self.open.pop() else {
            return Ok(None);
        };
        let content = finish(self, children)?;
        Ok(Some(self.add(Node { line, content }, anchor)))
    }

    fn add(&mut self, node: Node, anchor: usize) -> usize {
        let index = self.nodes.len();
        self.nodes.push(node);
        self.anchors.insert(anchor, index);
        index
    }

    fn pair_up(&mut self, children: Vec<usize>) -> Result<Content, StoreError> {
        let mut map = BTreeMap::new();
        for &[key, value] in children.as_chunks().0 {
            let Node { line, content } = &self.nodes[key];
            let Content::Scalar { text, .. } = content else {
                return Err(StoreError::new("a key must be text").on_line(*line));
            };
            if map.insert(text.clone(), value).is_some() {
                let cause = format!("the key {text:?} appears twice; remove one");
                return Err(StoreError::new(cause).on_line(*line));
            }
        }
        if let Some(sources) = map.remove("<<") {
            self.merge(sources, &mut map)?;
        }
        Ok(Content::Map(map))
    }

    fn merge(&mut self, from: usize, into: &mut BTreeMap<String, usize>) -> Result<(), StoreError> {
        let fault = |cause: &str| StoreError::new(cause).on_line(self.nodes[from].line);
        let sources = match &self.nodes[from].content {
            Content::List(sources) => sources,
            _ => &[from][..],
        };
        for &source in sources {
            let Content::Map(entries) = &self.nodes[source].content else {
                return Err(fault("only a map can be merged with `<<`"));
            };
            self.merged_keys += entries.len().max(1);
            if self.merged_keys > MAX_MERGED_KEYS {
                return Err(fault(&format!("merges are over the limit of {MAX_MERGED_KEYS} keys")));
            }
            for (key, value) in entries {
                into.entry(key.clone()).or_insert(*value);
            }
        }
        Ok(())
    }
}
