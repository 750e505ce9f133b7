//! The format of Juju 2.6 and later: a list of facades, each with a JSON Schema.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::Facade;
use super::json::{self, entries, get, go_name, required, text};
use crate::shape::form::Signature;
use crate::shape::{Field, Scalar, Ty};

pub fn read(list: &[Value]) -> Result<Vec<Facade>> {
    json::facades(list, |entry, facade| {
        let schema = required(entry, "Schema")?;
        allow(schema, &["type", "properties", "definitions", "additionalProperties"]).context("`Schema`")?;
        let reader = Reader { schema };
        for (name, definition) in entries(schema, "definitions")? {
            let fields = reader.definition(definition).with_context(|| format!("definition `{name}`"))?;
            facade.structs.insert(go_name(name)?, fields);
        }
        for (name, method) in entries(schema, "properties")? {
            let signature = reader.method(method).with_context(|| format!("method `{name}`"))?;
            facade.methods.insert(go_name(name)?, signature);
        }
        Ok(())
    })
}

/// Refuses a keyword that could change the meaning, since ignoring it would declare the wrong thing.
fn allow(node: &Value, known: &[&str]) -> Result<()> {
    let is_known = |key: &&String| known.contains(&key.as_str()) || matches!(key.as_str(), "description" | "title");
    match json::object(node)?.keys().find(|key| !is_known(key)) {
        Some(key) => bail!("unknown construct `{key}`"),
        None => Ok(()),
    }
}

struct Reader<'a> {
    schema: &'a Value,
}

impl Reader<'_> {
    fn method(&self, method: &Value) -> Result<Signature> {
        allow(method, &["type", "properties"])?;
        let mut signature = Signature { params: Ty::EMPTY, reply: Ty::EMPTY, watcher: None };
        for (part, node) in entries(method, "properties")? {
            let slot = match part.as_str() {
                "Params" => &mut signature.params,
                "Result" => &mut signature.reply,
                _ => bail!("unknown construct `{part}`; a method has `Params` and `Result`"),
            };
            *slot = self.ty(node).with_context(|| format!("`{part}`"))?;
        }
        Ok(signature)
    }

    fn definition(&self, definition: &Value) -> Result<Vec<Field>> {
        allow(definition, &["type", "properties", "required", "additionalProperties"])?;
        ensure!(text(definition, "type")? == "object", "unknown construct: a definition that is not an object");
        let is_closed = get(definition, "additionalProperties").is_none_or(|more| *more == false);
        ensure!(is_closed, "unknown construct: a definition with `additionalProperties`");
        let required = json::texts(definition, "required")?;
        let mut properties: Vec<_> = entries(definition, "properties")?.collect();
        // Only `required` keeps Go's order, which puts what matters first.
        properties.sort_by_key(|(key, _)| required.iter().position(|other| other == *key).unwrap_or(usize::MAX));
        properties
            .into_iter()
            .map(|(key, node)| {
                ensure!(!key.is_empty(), "a property has an empty name");
                let ty = self.ty(node).with_context(|| format!("property `{key}`"))?;
                Ok(Field { omitted: !required.contains(key), ..Field::new(key, ty) })
            })
            .collect()
    }

    fn ty(&self, node: &Value) -> Result<Ty> {
        if get(node, "$ref").is_some() {
            allow(node, &["$ref"])?;
            let target = text(node, "$ref")?;
            let name =
                target.strip_prefix("#/definitions/").filter(|name| self.schema["definitions"].get(name).is_some());
            return Ok(Ty::Struct(name.with_context(|| format!("`{target}` is not defined"))?.to_owned()));
        }
        let kind = get(node, "type").map(|kind| kind.as_str().with_context(|| format!("unknown type {kind}")));
        let kind = kind.transpose()?;
        allow(
            node,
            match kind {
                Some("string") => &["type", "format"],
                Some("array") => &["type", "items"],
                Some("object") => &["type", "patternProperties", "additionalProperties"],
                _ => &["type"],
            },
        )?;
        Ok(match kind.context("`type` is missing")? {
            "boolean" => Ty::Scalar(Scalar::Bool),
            "integer" => Ty::Scalar(Scalar::Int),
            "number" => Ty::Scalar(Scalar::Float),
            "string" => match get(node, "format") {
                None => Ty::Scalar(Scalar::Text),
                Some(format) if format == "date-time" => Ty::Scalar(Scalar::Timestamp),
                Some(format) => bail!("unknown format {format}"),
            },
            "array" => Ty::List(Box::new(self.ty(required(node, "items")?).context("`items`")?)),
            "object" => self.map_or_any(node)?,
            other => bail!("unknown type \"{other}\""),
        })
    }

    fn map_or_any(&self, node: &Value) -> Result<Ty> {
        let patterns: Vec<_> = entries(node, "patternProperties")?.collect();
        match (patterns.as_slice(), get(node, "additionalProperties")) {
            ([(pattern, value)], None | Some(Value::Bool(false))) if *pattern == ".*" => {
                Ok(Ty::Map(Box::new(self.ty(value).context("`patternProperties`")?), None))
            }
            ([], Some(Value::Bool(true))) => Ok(Ty::Scalar(Scalar::Any)),
            _ => bail!("unknown construct: an object that is neither a map with the pattern `.*` nor any value"),
        }
    }
}
