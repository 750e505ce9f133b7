//! The format of 2018: one table of Go types, as reflection saw them, and the facades that use it.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::json::{self, get, go_name, items, required, text};
use super::{Facade, corrections};
use crate::shape::form::Signature;
use crate::shape::{Field, Scalar, Structs, Ty};

/// Far deeper than any real type. A list of itself would otherwise be followed for ever.
const MAX_DEPTH: usize = 100;

pub fn read(top: &Value) -> Result<Vec<Facade>> {
    let types = required(required(top, "TypeInfo")?, "Types").context("`TypeInfo`")?;
    let mut namesakes = BTreeMap::new();
    for name in json::object(types).context("`Types`")?.keys() {
        *namesakes.entry(short_name(name)).or_default() += 1;
    }
    json::facades(items(top, "Facades")?, |entry, facade| {
        let mut reader = Reader { types, namesakes: &namesakes, structs: Structs::new(), depth: 0 };
        for method in items(entry, "Methods")? {
            let name = go_name(text(method, "Name")?)?;
            let mut part = |key| {
                get(method, key).map_or(Ok(Ty::EMPTY), |ty| reader.ty(ty)).with_context(|| format!("method `{name}`"))
            };
            let signature = Signature { params: part("Param")?, reply: part("Result")?, watcher: None };
            facade.methods.insert(name, signature);
        }
        facade.structs = reader.structs;
        Ok(())
    })
}

fn short_name(full: &str) -> &str {
    full.rsplit('#').next().unwrap_or(full)
}

struct Reader<'a> {
    types: &'a Value,
    /// How many types have each short name.
    namesakes: &'a BTreeMap<&'a str, usize>,
    structs: Structs,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// Follows a mention of a type to its description, and returns its kind.
    fn describe(&self, mention: &'a Value) -> Result<(&'a Value, &'a str)> {
        if get(mention, "Kind").is_some() {
            return Ok((mention, text(mention, "Kind")?));
        }
        let name = text(mention, "Name")?;
        match get(self.types, name) {
            Some(description) => {
                Ok((description, text(description, "Kind").with_context(|| format!("type `{name}`"))?))
            }
            None if name.contains('#') => bail!("`{name}` is not defined"),
            None => Ok((mention, name)),
        }
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(self.depth < MAX_DEPTH, "a type contains itself");
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    fn ty(&mut self, mention: &'a Value) -> Result<Ty> {
        let name = get(mention, "Name").and_then(Value::as_str).unwrap_or_default();
        match name {
            "time#Time" => return Ok(Ty::Scalar(Scalar::Timestamp)),
            "time#Duration" => return Ok(Ty::Scalar(Scalar::Duration)),
            _ => {}
        }
        let (description, kind) = self.describe(mention)?;
        let element = |reader: &mut Self| reader.deeper(|reader| reader.ty(required(description, "Elem")?));
        Ok(match kind {
            "bool" => Ty::Scalar(Scalar::Bool),
            "string" => Ty::Scalar(Scalar::Text),
            "int" | "int8" | "int16" | "int32" | "int64" => Ty::Scalar(Scalar::Int),
            "uint" | "uint8" | "uint16" | "uint32" | "uint64" => Ty::Scalar(Scalar::Unsigned),
            "float32" | "float64" => Ty::Scalar(Scalar::Float),
            "interface" => Ty::Scalar(Scalar::Any),
            "ptr" => element(self)?,
            "slice" if self.describe(required(description, "Elem")?)?.1 == "uint8" => Ty::Scalar(Scalar::Bytes),
            "slice" | "array" => Ty::List(Box::new(element(self)?)),
            "map" => Ty::Map(Box::new(element(self)?), None),
            "struct" => self.structure(name, description).with_context(|| format!("type `{name}`"))?,
            other => bail!("unknown kind `{other}`"),
        })
    }

    fn structure(&mut self, full_name: &str, description: &'a Value) -> Result<Ty> {
        let mut name = go_name(short_name(full_name))?;
        let package = full_name.split('#').next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
        let is_encoded = corrections::encoding_of(&name).is_some();
        if !is_encoded && package != "params" && self.namesakes.get(name.as_str()).is_some_and(|count| *count > 1) {
            name = format!("{name}@{package}");
        }
        if !self.structs.contains_key(&name) {
            self.structs.insert(name.clone(), Vec::new());
            let fields = self.fields(description)?;
            self.structs.insert(name.clone(), fields);
        }
        Ok(Ty::Struct(name))
    }

    fn fields(&mut self, description: &'a Value) -> Result<Vec<Field>> {
        let (mut fields, mut embedded) = (Vec::new(), Vec::new());
        for field in items(description, "Fields")? {
            let name = text(field, "Name")?;
            let tag = get(field, "Tag").and_then(Value::as_str).unwrap_or_default();
            let options = tag.split("json:\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or_default();
            let key = options.split(',').next().unwrap_or_default();
            if key == "-" || !name.starts_with(char::is_uppercase) {
                continue;
            }
            let mention = required(field, "Type").with_context(|| format!("field `{name}`"))?;
            let (mut inner, kind) = self.describe(mention).with_context(|| format!("field `{name}`"))?;
            if key.is_empty() && field["Anonymous"] == true {
                if kind == "ptr" {
                    inner = self.describe(required(inner, "Elem")?)?.0;
                }
                embedded.extend(self.deeper(|reader| reader.fields(inner))?);
                continue;
            }
            let mut ty = self.ty(mention).with_context(|| format!("field `{name}`"))?;
            let omitted = options.split(',').any(|option| option == "omitempty");
            if kind == "ptr" && ty.struct_name().is_none() {
                ty = Ty::Optional(Box::new(ty));
            }
            fields.push(Field { omitted, ..Field::new(if key.is_empty() { name } else { key }, ty) });
        }
        embedded.retain(|inner: &Field| !fields.iter().any(|outer| outer.key == inner.key));
        fields.extend(embedded);
        Ok(fields)
    }
}
