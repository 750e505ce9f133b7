//! YAML that remembers where each value was written, so that overlays can be merged before anything is interpreted.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::bundle::fault::{Origin, Place};
use crate::bundle::scalar::Scalar;
use crate::text_file::FileError;
use crate::yaml::{self, Content};

pub type Mapping = BTreeMap<String, Node>;

#[derive(Clone)]
pub struct Node {
    /// For an entry of a map, the line of its key.
    pub place: Place,
    pub value: Value,
}

#[derive(Clone)]
pub enum Value {
    Null,
    Scalar(Scalar),
    List(Vec<Node>),
    Map(Mapping),
}

impl Node {
    pub fn empty(place: Place) -> Self {
        Self { place, value: Value::Map(Mapping::new()) }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub fn scalar(&self) -> Option<&Scalar> {
        if let Value::Scalar(scalar) = &self.value { Some(scalar) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        Some(&self.scalar()?.text)
    }

    pub fn map(&self) -> Option<&Mapping> {
        if let Value::Map(map) = &self.value { Some(map) } else { None }
    }

    pub fn map_mut(&mut self) -> Option<&mut Mapping> {
        if let Value::Map(map) = &mut self.value { Some(map) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.map()?.get(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.map_mut()?.get_mut(key)
    }

    /// Returns the values of the map under `key`.
    pub fn children_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> + use<'_> {
        self.get_mut(key).and_then(Self::map_mut).into_iter().flat_map(Mapping::values_mut)
    }

    pub fn set_text(&mut self, text: impl Into<String>) {
        self.value = Value::Scalar(Scalar::string(text));
    }
}

/// Returns the documents that are not empty. Each is a map.
pub fn parse(origin: &Arc<Origin>, text: &str) -> Result<Vec<Node>, FileError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut documents = Vec::new();
    for document in yaml::documents(text)? {
        let document = convert(document, origin, text)?;
        match document.value {
            Value::Null => {}
            Value::Map(_) => documents.push(document),
            _ => {
                return Err(
                    FileError::new("a bundle must be a map, with the key `applications`").on_line(document.place.line)
                );
            }
        }
    }
    Ok(documents)
}

fn convert(node: yaml::Node, origin: &Arc<Origin>, source: &str) -> Result<Node, FileError> {
    let line = node.key_line.map_or(node.line, |line| line.get() as usize);
    let child = |node| convert(node, origin, source);
    let value = match node.content {
        Content::Null => Value::Null,
        Content::String(text) => Value::Scalar(Scalar::string(text)),
        Content::Literal(range) => {
            Value::Scalar(Scalar { text: yaml::spelling(source, range).to_owned(), is_literal: true })
        }
        Content::Binary => return Err(FileError::new("this `!!binary` value is not UTF-8 text").on_line(line)),
        Content::List(items) => Value::List(items.into_iter().map(child).collect::<Result<_, _>>()?),
        Content::Map(map) => {
            Value::Map(map.into_iter().map(|(key, node)| Ok((key, child(node)?))).collect::<Result<_, FileError>>()?)
        }
    };
    Ok(Node { place: Place { origin: origin.clone(), line }, value })
}
