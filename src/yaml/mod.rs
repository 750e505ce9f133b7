//! Looks things up in a YAML file.
//!
//! Only the entries that are asked for are checked, so a fault in one controller's entry does not
//! stop another from working. An error names the entry and never quotes a value, which may be secret.

mod tree;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use crate::store::{StoreError, file};
use crate::tags::ParseError;
use tree::{Content, Node};

pub(crate) struct Document {
    path: PathBuf,
    exists: bool,
    nodes: Vec<Node>,
    root: Option<usize>,
}

impl Document {
    /// A missing file reads as an empty one.
    pub fn read(path: PathBuf) -> Result<Self, StoreError> {
        let text = file::read(&path)?;
        Self::parse(path, text.as_deref())
    }

    /// `path` is for errors.
    pub fn parse(path: PathBuf, text: Option<&str>) -> Result<Self, StoreError> {
        let (nodes, root) = tree::parse(text.unwrap_or_default()).map_err(|error| error.in_file(&path))?;
        Ok(Self { path, exists: text.is_some(), nodes, root })
    }

    pub fn exists(&self) -> bool {
        self.exists
    }

    pub fn root(&self) -> Entry<'_> {
        self.entry(String::new(), self.root)
    }

    fn entry(&self, name: String, index: Option<usize>) -> Entry<'_> {
        let node = index.map(|index| &self.nodes[index]);
        Entry { document: self, name, node }
    }
}

/// A place in a document, where there may be nothing.
pub(crate) struct Entry<'a> {
    document: &'a Document,
    name: String,
    node: Option<&'a Node>,
}

impl<'a> Entry<'a> {
    pub fn error(&self, cause: impl Display) -> StoreError {
        StoreError::new(cause).in_file(&self.document.path).on_line(self.node.map(|node| node.line)).at(&self.name)
    }

    pub fn is_present(&self) -> bool {
        self.content().is_some()
    }

    pub fn get(&self, key: &str) -> Result<Self, StoreError> {
        let index = self.map()?.and_then(|map| map.get(key)).copied();
        let dot = if self.name.is_empty() { "" } else { "." };
        Ok(self.document.entry(format!("{}{dot}{key}", self.name), index))
    }

    /// In order.
    pub fn keys(&self) -> Result<Vec<&'a str>, StoreError> {
        let keys = self.map()?.into_iter().flat_map(BTreeMap::keys);
        Ok(keys.map(String::as_str).collect())
    }

    pub fn items(&self) -> Result<Vec<Self>, StoreError> {
        let items = match self.content() {
            None => return Ok(Vec::new()),
            Some(Content::List(items)) => items.iter().enumerate(),
            Some(_) => return Err(self.error("this must be a list")),
        };
        let entry = |(n, index): (usize, &usize)| self.document.entry(format!("{}[{n}]", self.name), Some(*index));
        Ok(items.map(entry).collect())
    }

    /// Empty text is none, as it is to Juju.
    pub fn text(&self) -> Result<Option<&'a str>, StoreError> {
        match self.content() {
            None => Ok(None),
            Some(Content::Scalar { text, .. }) => Ok((!text.is_empty()).then_some(text)),
            Some(_) => Err(self.error("this must be text; quote it if it has brackets or colons")),
        }
    }

    pub fn required_text(&self) -> Result<&'a str, StoreError> {
        self.text()?.ok_or_else(|| self.error("this is missing or empty"))
    }

    /// For a value that is no secret, since the error quotes it.
    pub fn parse<T>(&self, parse: fn(&'a str) -> Result<T, ParseError>) -> Result<T, StoreError> {
        parse(self.required_text()?).map_err(|error| self.error(error))
    }

    pub fn flag(&self) -> Result<bool, StoreError> {
        match self.text()?.unwrap_or("false").to_ascii_lowercase().as_str() {
            "true" | "yes" | "y" | "on" => Ok(true),
            "false" | "no" | "n" | "off" => Ok(false),
            _ => Err(self.error("this must be true or false")),
        }
    }

    fn map(&self) -> Result<Option<&'a BTreeMap<String, usize>>, StoreError> {
        match self.content() {
            None => Ok(None),
            Some(Content::Map(map)) => Ok(Some(map)),
            Some(_) => Err(self.error("this must be a map of `key: value` lines")),
        }
    }

    fn content(&self) -> Option<&'a Content> {
        let content = &self.node?.content;
        (!matches!(content, Content::Scalar { is_null: true, .. })).then_some(content)
    }
}
