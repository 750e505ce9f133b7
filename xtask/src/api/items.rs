//! Walks a crate's public items in rustdoc's JSON, by the paths that users write.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use super::listing::Listing;
use super::render::{self, list as items_of, text, variant};

pub fn list(docs: &Value, name: &str, listing: &mut Listing) -> Result<()> {
    let before = listing.len();
    let mut walk = Walk { index: &docs["index"], listing };
    walk.module(name, walk.item(&docs["root"]))?;
    ensure!(listing.len() > before, "found no items in {name}");
    Ok(())
}

struct Walk<'a> {
    index: &'a Value,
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

    fn module(&mut self, path: &str, module: &Value) -> Result<()> {
        let mut items = self.items(&module["inner"]["module"]["items"]).into_iter();
        items.try_for_each(|item| self.place(path, text(&item["name"]), item))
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
                members.extend(self.implementations(inner, &members)?);
                (format!("struct{generics}"), members)
            }
            "enum" => {
                let mut members = self.implementations(inner, &[])?;
                for case in self.items(&inner["variants"]) {
                    let name = format!("::{}", text(&case["name"]));
                    let fields = self.fields(&case["inner"]["variant"]["kind"])?;
                    members.extend(fields.iter().map(|field| format!("{name}{field}")).chain([name.clone()]));
                }
                (format!("enum{generics}"), members)
            }
            "trait" => {
                let members = self.items(&inner["items"]).into_iter().map(member).collect::<Result<_>>()?;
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

    fn implementations(&self, owner: &Value, fields: &[String]) -> Result<Vec<String>> {
        let mut members = Vec::new();
        for block in self.items(&owner["impls"]).into_iter().map(|block| &block["inner"]["impl"]) {
            let items = self.items(&block["items"]).into_iter();
            if block["trait"].is_null() {
                for item in items.filter(|item| !is_declared_setter(item, fields)) {
                    members.push(member(item)?);
                }
            } else if block["blanket_impl"].is_null() && block["is_synthetic"] != true {
                let name = render::path(&block["trait"])?;
                if name != "StructuralPartialEq" {
                    members.push(trait_implementation(&name, block, owner)?);
                }
                for item in items.filter(|item| item["inner"].get("assoc_type").is_some()) {
                    members.push(format!("{name}: {}", member(item)?));
                }
            }
        }
        Ok(members)
    }
}

/// Names the implementing type only where it is not plainly the owner, as in `From<Owner> for String`.
fn trait_implementation(name: &str, block: &Value, owner: &Value) -> Result<String> {
    let is_plain = !name.contains('<') && block["for"].get("resolved_path").is_some();
    if is_plain && items_of(&owner["generics"]["params"]).is_empty() || name.starts_with("Deserialize<") {
        return Ok(Listing::implements(name.trim_end_matches("<'de>")));
    }
    Ok(Listing::implements(&format!("{name} for {}", render::ty(&block["for"])?)))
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
