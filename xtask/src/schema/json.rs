//! Taking JSON apart, with errors that say what was expected.

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::Facade;

pub fn object(value: &Value) -> Result<&Map<String, Value>> {
    value.as_object().context("expected an object")
}

/// A key's value; `None` if it is absent or null.
pub fn get<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    value.get(key).filter(|value| !value.is_null())
}

pub fn required<'a>(value: &'a Value, key: &str) -> Result<&'a Value> {
    get(value, key).with_context(|| format!("`{key}` is missing"))
}

pub fn text<'a>(value: &'a Value, key: &str) -> Result<&'a str> {
    required(value, key)?.as_str().with_context(|| format!("`{key}` must be a string"))
}

/// The items of a list that may be absent.
pub fn items<'a>(value: &'a Value, key: &str) -> Result<&'a [Value]> {
    get(value, key)
        .map_or(Ok(&[]), |list| list.as_array().map(Vec::as_slice).with_context(|| format!("`{key}` must be a list")))
}

/// The entries of an object that may be absent.
pub fn entries<'a>(value: &'a Value, key: &str) -> Result<impl Iterator<Item = (&'a String, &'a Value)> + use<'a>> {
    Ok(get(value, key).map(object).transpose().with_context(|| format!("`{key}`"))?.into_iter().flatten())
}

pub fn texts(value: &Value, key: &str) -> Result<Vec<String>> {
    let list: Option<_> = items(value, key)?.iter().map(|item| item.as_str().map(str::to_owned)).collect();
    list.with_context(|| format!("`{key}` must be a list of strings"))
}

/// Refuses what could not be the name of a facade, a method or a type in Go.
pub fn go_name(name: &str) -> Result<String> {
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    ensure!(is_name, "{name:?} is not a Go name");
    Ok(name.to_owned())
}

/// Reads a list of facades. Both formats head each in the same way; `fill` reads its methods and types.
pub fn facades(entries: &[Value], fill: impl Fn(&Value, &mut Facade) -> Result<()>) -> Result<Vec<Facade>> {
    let read = |(index, entry): (usize, &Value)| {
        let mut facade = heading(entry).with_context(|| format!("not a Juju schema: facade number {}", index + 1))?;
        fill(entry, &mut facade).with_context(|| format!("{} v{}", facade.name, facade.version))?;
        Ok(facade)
    };
    entries.iter().enumerate().map(read).collect()
}

fn heading(entry: &Value) -> Result<Facade> {
    let name = go_name(text(entry, "Name")?)?;
    let version = required(entry, "Version")?.as_u64().and_then(|number| number.try_into().ok());
    Ok(Facade {
        version: version.with_context(|| format!("the `Version` of {name} must be a whole number"))?,
        name,
        available_to: texts(entry, "AvailableTo")?,
        methods: Default::default(),
        structs: Default::default(),
    })
}
