//! A whole YAML document that can be changed and written back.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Entry;
use super::node::Content;
use crate::text_file::FileError;

/// Comments and the order of keys are not kept, as the CLI does not keep them.
#[derive(Clone, Default, PartialEq)]
pub(crate) enum Tree {
    #[default]
    Null,
    Text(String),
    /// A number or a boolean as it was written, since `0123` and `yes` may be meant as passwords.
    Literal(String),
    List(Vec<Tree>),
    Map(BTreeMap<String, Tree>),
}

impl<E: From<FileError>> Entry<'_, E> {
    pub fn to_tree(&self) -> Result<Tree, E> {
        let child = |key: &str| Ok((key.to_owned(), self.get(key)?.to_tree()?));
        Ok(match self.content() {
            None => Tree::Null,
            Some(Content::Map(_)) => Tree::Map(self.keys()?.into_iter().map(child).collect::<Result<_, E>>()?),
            Some(Content::List(_)) => Tree::List(self.items()?.iter().map(Self::to_tree).collect::<Result<_, _>>()?),
            Some(Content::Literal(_)) => Tree::Literal(self.required_text()?.to_owned()),
            Some(_) => self.text()?.unwrap_or_default().into(),
        })
    }
}

impl From<&str> for Tree {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Tree {
    pub fn get(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |tree, key| if let Self::Map(map) = tree { map.get(*key) } else { None })
    }

    pub fn text(&self, path: &[&str]) -> Option<&str> {
        match self.get(path)? {
            Self::Text(text) | Self::Literal(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub fn keys(&self, path: &[&str]) -> Vec<String> {
        if let Some(Self::Map(map)) = self.get(path) { map.keys().cloned().collect() } else { Vec::new() }
    }

    /// Sets a value, and makes a map of everything on the way to it.
    pub fn set(&mut self, path: &[&str], value: impl Into<Self>) {
        match (path, &mut *self) {
            ([], _) => *self = value.into(),
            ([key, rest @ ..], Self::Map(map)) => map.entry((*key).to_owned()).or_default().set(rest, value),
            _ => {
                *self = Self::Map(BTreeMap::new());
                self.set(path, value);
            }
        }
    }

    pub fn remove(&mut self, path: &[&str]) {
        let Self::Map(map) = self else { return };
        match path {
            [] => {}
            [key] => drop(map.remove(*key)),
            [key, rest @ ..] => map.get_mut(*key).into_iter().for_each(|child| child.remove(rest)),
        }
    }

    pub fn to_yaml(&self) -> String {
        let mut yaml = String::new();
        self.write_block(&mut yaml, 0);
        yaml.trim_start().to_owned() + "\n"
    }

    fn write_block(&self, yaml: &mut String, indent: usize) {
        match self {
            Self::Map(map) if !map.is_empty() => {
                for (key, value) in map {
                    let _ = write!(yaml, "\n{:indent$}{}:", "", scalar(key));
                    value.write_block(yaml, indent + 2);
                }
            }
            _ => yaml.extend([" ", &self.flow()]),
        }
    }

    fn flow(&self) -> String {
        match self {
            Self::Null => "null".to_owned(),
            Self::Text(text) => scalar(text),
            Self::Literal(text) => text.clone(),
            Self::List(items) => format!("[{}]", items.iter().map(Self::flow).collect::<Vec<_>>().join(", ")),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, value)| format!("{}: {}", scalar(key), value.flow()));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// Quotes every string that any version of YAML could take for something else.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "yes", "no", "y", "n", "on", "off", "null"];
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|each| each.is_ascii_alphanumeric() || "-_./@".contains(each))
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_plain {
        return text.to_owned();
    }
    let escaped = text.chars().map(|each| match each {
        '"' | '\\' => format!("\\{each}"),
        '\n' => "\\n".to_owned(),
        ' '..='~' => each.to_string(),
        _ => format!("\\U{:08x}", u32::from(each)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
