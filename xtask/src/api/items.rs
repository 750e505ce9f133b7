//! Walks a crate's public items in rustdoc's JSON, by the paths that users write.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use super::listing::Listing;
use super::render::{self, list as items_of, text, variant};

/// The structs whose generated setters are listed. Between them they have each form: `Into`, a list, a primitive.
const SETTER_SAMPLES: [&str; 2] = ["ResolvedArgs", "RunParams"];

/// The compiler's own, and those that only the expansions of `facade!` can name.
const UNPROMISED_TRAITS: [&str; 7] =
    ["StructuralPartialEq", "Declared", "Fill", "FromEvents", "Nested", "Object", "Record"];

pub fn list(docs: &Value, name: &str, listing: &mut Listing) -> Result<()> {
    let before = listing.len();
    let mut walk = Walk { index: &docs["index"], clients: Vec::new(), listing };
    walk.clients = walk.exports_of("facades");
    walk.module(name, walk.item(&docs["root"]))?;
    ensure!(listing.len() > before, "found no items in {name}");
    Ok(())
}

struct Walk<'a> {
    index: &'a Value,
    /// The ids of what the module `facades` exports.
    clients: Vec<&'a Value>,
    listing: &'a mut Listing,
}

impl<'a> Walk<'a> {
    /// Null for an item of another crate, or a hidden one.
    fn item(&self, id: &Value) -> &'a Value {
        &self.index[id.to_string()]
    }

    fn items(&self, ids: &Value) -> Vec<&'a Value> {
        items_of(ids).iter().map(|id| self.item(id)).filter(|item| !item.is_null()).collect()
    }

    fn exports_of(&self, module: &str) -> Vec<&'a Value> {
        let modules = self.index.as_object().into_iter().flatten().filter(|(_, item)| item["name"] == module);
        let items = modules.flat_map(|(_, item)| self.items(&item["inner"]["module"]["items"]));
        items.filter_map(|item| item["inner"]["use"].get("id")).collect()
    }

    fn module(&mut self, path: &str, module: &Value) -> Result<()> {
        let items = self.items(&module["inner"]["module"]["items"]).into_iter();
        // Private imports keep the clients out of `types`, and rustdoc's JSON does not show those.
        let is_shadowed = |item: &Value| path.ends_with("::types") && self.clients.contains(&&item["id"]);
        let items: Vec<_> = items.filter(|item| !is_shadowed(item)).collect();
        items.into_iter().try_for_each(|item| self.place(path, text(&item["name"]), item))
    }

    fn place(&mut self, parent: &str, name: &str, item: &Value) -> Result<()> {
        let path = format!("{parent}::{name}");
        let (kind, inner) = variant(&item["inner"])?;
        let generics = render::generics(&inner["generics"])?;
        let (description, members) = match kind {
            "module" => return self.module(&path, item),
            "use" => return self.import(parent, inner),
            "struct" => {
                let mut members = self.fields(&inner["kind"])?;
                members.extend(self.implementations(text(&item["name"]), inner, &members)?);
                (format!("struct{generics}"), members)
            }
            "enum" => {
                let mut members = self.implementations(text(&item["name"]), inner, &[])?;
                for case in self.items(&inner["variants"]) {
                    let name = format!("::{}", text(&case["name"]));
                    let fields = self.fields(&case["inner"]["variant"]["kind"])?;
                    members.extend(fields.iter().map(|field| format!("{name}{field}")).chain([name.clone()]));
                }
                (format!("enum{generics}"), members)
            }
            "trait" => {
                let mut members = self.foreign_implementations(inner)?;
                for item in self.items(&inner["items"]) {
                    members.push(member(item)?);
                }
                (format!("trait{generics}: {}", render::bounds(&inner["bounds"])?).trim_end().to_owned(), members)
            }
            "function" => (render::function("", inner)?, Vec::new()),
            "type_alias" | "constant" => (format!("{kind}{generics} = {}", render::ty(&inner["type"])?), Vec::new()),
            "macro" => (kind.to_owned(), Vec::new()),
            _ => bail!("unknown kind of item `{kind}`"),
        };
        self.listing.add(&format!("{path} {description}"), members);
        Ok(())
    }

    fn import(&mut self, parent: &str, import: &Value) -> Result<()> {
        let (name, target) = (text(&import["name"]), self.item(&import["id"]));
        match (target.is_null(), import["is_glob"] == true) {
            (false, true) => self.module(parent, target)?,
            (false, false) => self.place(parent, name, target)?,
            (true, true) => self.listing.add(&format!("{parent} re-exports"), [format!("{name}::*")]),
            (true, false) => self.listing.add(&format!("{parent} re-exports"), [name.to_owned()]),
        }
        Ok(())
    }

    fn fields(&self, kind: &Value) -> Result<Vec<String>> {
        let (_, content) = variant(kind)?;
        let field =
            |field: &Value| Ok(format!(".{}: {}", text(&field["name"]), render::ty(&field["inner"]["struct_field"])?));
        self.items(content.get("fields").unwrap_or(content)).into_iter().map(field).collect()
    }

    /// The `impl` blocks that somebody wrote or derived, without those that follow from others.
    fn blocks(&self, ids: &Value) -> Vec<&'a Value> {
        let blocks = self.items(ids).into_iter().map(|block| &block["inner"]["impl"]);
        blocks.filter(|block| block["blanket_impl"].is_null() && block["is_synthetic"] != true).collect()
    }

    /// A type's methods and traits. Each names its block's type if that is not plainly the owner, and its bounds.
    fn implementations(&self, name: &str, owner: &Value, fields: &[String]) -> Result<Vec<String>> {
        let plain = render::declared(name, &owner["generics"])?;
        let blocks = self.blocks(&owner["impls"]);
        let is_record = |block: &&Value| text(&block["trait"]["path"]).rsplit("::").next() == Some("Record");
        let omits_setters = blocks.iter().any(is_record) && !SETTER_SAMPLES.contains(&name);
        let mut members = Vec::new();
        for block in blocks {
            let target = render::ty(&block["for"])?;
            let target = if target == plain { String::new() } else { format!(" for {target}") };
            if block["trait"].is_null() {
                let conditions = render::conditions(&block["generics"])?;
                for item in self.items(&block["items"]) {
                    if !(omits_setters && is_declared_setter(item, fields)) {
                        members.push(format!("{}{target}{conditions}", member(item)?));
                    }
                }
                continue;
            }
            match render::path(&block["trait"])?.as_str() {
                name if UNPROMISED_TRAITS.contains(&name) => {}
                name => members.extend(self.of_trait(&format!("{}{target}", name.trim_end_matches("<'de>")), block)?),
            }
        }
        Ok(members)
    }

    /// A trait's implementations for types that have no entry of their own, such as `String` or any `T`.
    fn foreign_implementations(&self, declared: &Value) -> Result<Vec<String>> {
        let mut members = Vec::new();
        for block in self.blocks(&declared["implementations"]) {
            if self.item(&block["for"]["resolved_path"]["id"]).is_null() {
                let head = format!("{} for {}", render::path(&block["trait"])?, render::ty(&block["for"])?);
                members.extend(self.of_trait(&head, block)?);
            }
        }
        Ok(members)
    }

    /// The members that one implementation of a trait adds: itself, and its associated types.
    fn of_trait(&self, head: &str, block: &Value) -> Result<Vec<String>> {
        let mut members = vec![Listing::implements(&format!("{head}{}", render::conditions(&block["generics"])?))];
        for item in self.items(&block["items"]).into_iter().filter(|item| item["inner"].get("assoc_type").is_some()) {
            members.push(format!("{head}: {}", member(item)?));
        }
        Ok(members)
    }
}

/// `facade!` derives these from the field's type, which is listed.
fn is_declared_setter(item: &Value, fields: &[String]) -> bool {
    text(&item["name"]).strip_prefix("with_").is_some_and(|name| {
        item["docs"] == format!("Sets `{name}`.") && fields.iter().any(|field| field.starts_with(&format!(".{name}:")))
    })
}

fn member(item: &Value) -> Result<String> {
    let name = text(&item["name"]);
    Ok(match variant(&item["inner"])? {
        ("function", function) if function["has_body"] == true => render::function(name, function)?,
        ("function", function) => format!("required {}", render::function(name, function)?),
        ("assoc_const", constant) => format!("const {name}: {}", render::ty(&constant["type"])?),
        ("assoc_type", alias) if alias["type"].is_null() => {
            format!("type {name}: {}", render::bounds(&alias["bounds"])?)
        }
        ("assoc_type", alias) => format!("type {name} = {}", render::ty(&alias["type"])?),
        (kind, _) => bail!("unknown kind of member `{kind}`"),
    })
}
