//! Looks up entries in a YAML file.
//!
//! Only the entries that are asked for are checked, so a fault in one controller's entry does not stop another from
//! working. An error names the entry and never quotes a value, which may be secret.

mod node;
mod parse;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt::Display;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde_json::Value;

pub(crate) use self::node::{Content, Node, spelling};
pub(crate) use self::parse::documents;
pub(crate) use self::tree::Tree;
use crate::tags::ParseError;
use crate::text_file::{self, FileError};

/// A parsed file, whose faults are reported as `E`.
pub(crate) struct Document<E = FileError> {
    path: PathBuf,
    /// `None` if the file does not exist.
    source: Option<String>,
    root: Option<Node>,
    error: PhantomData<fn() -> E>,
}

impl<E: From<FileError>> Document<E> {
    /// Reads a file. A missing file is treated as an empty one.
    pub fn read(path: PathBuf) -> Result<Self, E> {
        let text = text_file::read(&path)?;
        Self::parse(path, text.as_deref())
    }

    /// Parses the first document in `text`. `path` is used only in errors.
    pub fn parse(path: PathBuf, text: Option<&str>) -> Result<Self, E> {
        // The library skips a byte-order mark, and counts positions from after it.
        let text = text.map(|text| text.trim_start_matches('\u{feff}'));
        let root = parse::first_document(text.unwrap_or_default()).map_err(|error| error.in_file(&path))?;
        Ok(Self { path, source: text.map(str::to_owned), root, error: PhantomData })
    }

    pub fn exists(&self) -> bool {
        self.source.is_some()
    }

    pub fn root(&self) -> Entry<'_, E> {
        Entry { document: self, name: String::new(), node: self.root.as_ref() }
    }
}

/// A place in a document, which may be empty.
pub(crate) struct Entry<'a, E = FileError> {
    document: &'a Document<E>,
    name: String,
    node: Option<&'a Node>,
}

impl<'a, E: From<FileError>> Entry<'a, E> {
    pub fn error(&self, cause: impl Display) -> E {
        let line = self.node.map(|node| node.line);
        FileError::new(cause).in_file(&self.document.path).on_line(line).at(&self.name).into()
    }

    pub fn is_present(&self) -> bool {
        self.content().is_some()
    }

    pub fn get(&self, key: &str) -> Result<Self, E> {
        let map = self.map()?;
        let node = map.binary_search_by(|(name, _)| name.as_str().cmp(key)).ok().map(|index| &map[index].1);
        let dot = if self.name.is_empty() { "" } else { "." };
        Ok(Self { document: self.document, name: format!("{}{dot}{key}", self.name), node })
    }

    /// Returns the keys of a map, sorted.
    pub fn keys(&self) -> Result<Vec<&'a str>, E> {
        Ok(self.map()?.iter().map(|(key, _)| key.as_str()).collect())
    }

    pub fn items(&self) -> Result<Vec<Self>, E> {
        let items = match self.content() {
            None => return Ok(Vec::new()),
            Some(Content::List(items)) => items.iter().enumerate(),
            Some(_) => return Err(self.error("this must be a list")),
        };
        let entry = |(index, node)| Self { document: self.document, name: format!("{}[{index}]", self.name), node };
        Ok(items.map(|(index, node)| entry((index, Some(node)))).collect())
    }

    /// Returns a scalar as it was written. An empty string is `None`, as it is for Juju.
    pub fn text(&self) -> Result<Option<&'a str>, E> {
        let text = match self.content() {
            None => return Ok(None),
            Some(Content::String(text)) => text,
            Some(Content::Literal(range)) => {
                spelling(self.document.source.as_deref().unwrap_or_default(), range.clone())
            }
            Some(Content::Binary) => return Err(self.error("this must be text, but its `!!binary` value is not UTF-8")),
            Some(_) => return Err(self.error("this must be text; quote it if it has brackets or colons")),
        };
        Ok((!text.is_empty()).then_some(text))
    }

    pub fn required_text(&self) -> Result<&'a str, E> {
        self.text()?.ok_or_else(|| self.error("this is missing or empty"))
    }

    /// Parses a scalar. Use it only for a value that is not secret, because the error quotes it.
    pub fn parse<T>(&self, parse: fn(&'a str) -> Result<T, ParseError>) -> Result<T, E> {
        parse(self.required_text()?).map_err(|error| self.error(error))
    }

    pub fn flag(&self) -> Result<bool, E> {
        match self.text()?.unwrap_or("false").to_ascii_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Ok(true),
            "false" | "no" | "n" | "off" => Ok(false),
            _ => Err(self.error("this must be true or false")),
        }
    }

    /// Returns the value as JSON. A number that JSON would spell differently, such as `0644`, stays a string.
    pub fn to_json(&self) -> Result<Value, E> {
        Ok(match self.content() {
            None => Value::Null,
            Some(Content::List(_)) => self.items()?.iter().map(Self::to_json).collect::<Result<_, _>>()?,
            Some(Content::Map(_)) => {
                let entry = |key: &str| Ok((key.to_owned(), self.get(key)?.to_json()?));
                Value::Object(self.keys()?.into_iter().map(entry).collect::<Result<_, E>>()?)
            }
            Some(Content::Literal(_)) => {
                let text = self.required_text()?;
                let number = || serde_json::from_str(text).unwrap_or_else(|_| text.into());
                self.flag().map_or_else(|_| number(), Value::Bool)
            }
            Some(_) => self.text()?.unwrap_or_default().into(),
        })
    }

    /// Returns the entries of a map, each as [`to_json`](Self::to_json) does.
    pub fn to_json_map<M: FromIterator<(&'a str, Value)>>(&self) -> Result<M, E> {
        self.keys()?.into_iter().map(|key| Ok((key, self.get(key)?.to_json()?))).collect()
    }

    fn map(&self) -> Result<&'a [(String, Node)], E> {
        match self.content() {
            None => Ok(&[]),
            Some(Content::Map(map)) => Ok(map),
            Some(_) => Err(self.error("this must be a map of `key: value` lines")),
        }
    }

    fn content(&self) -> Option<&'a Content> {
        Some(&self.node?.content).filter(|content| !matches!(content, Content::Null))
    }
}
