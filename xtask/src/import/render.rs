//! The text of what is new.

use crate::shape::api::Method;
use crate::shape::{Field, Scalar, Structs, Ty, names};
use crate::source::statements::Change;
use juju_api_syntax::ast::Sign;
use juju_api_syntax::naming::{kebab_case, pascal_case};

/// As in rustfmt.toml. rustfmt itself leaves a macro's braces alone.
pub const WIDTH: usize = 120;

/// Items with commas between, on as few lines as they fit. The first line's indent is left to the caller.
pub fn fill(items: &[String], indent: usize) -> String {
    let mut text = String::new();
    let mut column = indent;
    for item in items {
        if !text.is_empty() {
            let fits = column + item.len() + 3 <= WIDTH;
            text += &if fits { ", ".to_owned() } else { format!(",\n{:indent$}", "") };
            column = if fits { column + 2 } else { indent };
        }
        text += item;
        column += item.len();
    }
    text
}

/// `head { a, b }`, or the same on several lines.
pub fn braced(head: &str, items: &[String], indent: usize) -> String {
    let line = format!("{head} {{ {} }}", items.join(", "));
    match items {
        [] => format!("{head} {{}}"),
        _ if indent + line.len() <= WIDTH => line,
        _ => format!("{head} {{\n{:indent$}    {},\n{:indent$}}}", "", fill(items, indent + 4), ""),
    }
}

/// `remove a, b;`
pub fn list(verb: &str, methods: &[String]) -> String {
    let mut items: Vec<_> = methods.iter().map(|name| names::identifier(name)).collect();
    items[0].insert_str(0, &format!("{verb} "));
    fill(&items, 12) + ";"
}

pub fn change(method: &str, fields: &[Change]) -> String {
    let field = |Change { sign, path, bounds }: &Change| {
        let path: Vec<_> = path.iter().map(|name| names::identifier(name)).collect();
        let sign = match sign {
            Sign::Gained => "+ ",
            Sign::Lost => "- ",
            Sign::Bounded => "",
        };
        format!("{sign}{}{bounds}", path.join("."))
    };
    braced(&format!("change {}", names::identifier(method)), &fields.iter().map(field).collect::<Vec<_>>(), 8)
}

fn attributes<'a>(options: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let set = options.into_iter().filter_map(|(name, value)| Some(format!("{name} = {:?}", value?)));
    set.reduce(|some, more| format!("{some}, {more}")).map(|all| format!("#[{all}] ")).unwrap_or_default()
}

/// A key as a name where that means the same, or else as a string.
fn key(key: &str) -> String {
    let name = names::snake(key);
    if kebab_case(&name) == key { names::identifier(&name) } else { format!("{key:?}") }
}

pub fn method(method: &Method) -> String {
    let form = &method.form;
    let params = match (&form.params_key, &form.params) {
        (_, None) => String::new(),
        (None, Some(ty)) => ty.to_string(),
        (Some(name), Some(Ty::List(item)))
            if name == "entities" && matches!(**item, Ty::Tag(_) | Ty::Scalar(Scalar::Text)) =>
        {
            format!("{name:?}: [{item}]")
        }
        (Some(name), Some(Ty::List(item))) => format!("{}: [{item}]", key(name)),
        // The macro refuses a struct after a plain name, which looks like a Rust parameter.
        (Some(name), Some(ty @ (Ty::Struct(_) | Ty::Entity(_)))) => format!("{name:?}: {ty}"),
        (Some(name), Some(Ty::Secret(inner))) if matches!(**inner, Ty::Struct(_)) => {
            format!("{name:?}: Secret<{inner}>")
        }
        (Some(name), Some(ty)) => format!("{}: {ty}", key(name)),
    };
    let item = form.watcher.clone().or_else(|| match (&form.key, form.payload.as_ref()?) {
        (Some(name), ty) => Some(format!("{}: {ty}", key(name))),
        (None, ty) if form.list_key.is_none() && form.error_key.is_some() => Some(format!("Result<{ty}>")),
        (None, ty) => Some(ty.to_string()),
    });
    let output = match (form.list_key.as_deref(), item) {
        (None, item) => item.map(|item| format!(" -> {item}")).unwrap_or_default(),
        (Some("results"), item) => format!(" -> [{}]", item.as_deref().unwrap_or("()")),
        (Some(name), item) => format!(" -> {}: [{}]", key(name), item.as_deref().unwrap_or("()")),
    };
    let options = [
        ("wire", Some(method.wire.clone()).filter(|wire| *wire != pascal_case(&method.name))),
        ("error", form.error_key.clone().filter(|key| key != "error")),
    ];
    let ends = method.releases.ends().map(|(word, release)| (word, Some(release.to_string())));
    let attributes = attributes(options.into_iter().chain(ends));
    let bulk = if form.list_key.is_some() { "bulk " } else { "" };
    let watch = if form.watcher.is_some() { "watch " } else { "" };
    let head = format!("{bulk}{watch}fn {}({params})", names::identifier(&method.name));
    let gap = if output.is_empty() || 8 + head.len() + output.len() < WIDTH { "" } else { "\n           " };
    let line = format!("{head}{gap}{output};");
    if attributes.is_empty() { line } else { format!("{}\n        {line}", attributes.trim_end()) }
}

pub fn field(owner: &str, field: &Field, structs: &Structs) -> String {
    let wire = Some(field.key.clone()).filter(|key| *key != kebab_case(&field.name));
    let attributes = attributes([("wire", wire), ("also", field.also.clone())]);
    let ty = match field.ty.bare() {
        Ty::Struct(inner) if holds_inline(inner, owner, structs, &mut Vec::new()) => format!("Option<Box<{inner}>>"),
        _ => field.ty.to_string(),
    };
    format!("{attributes}{}: {ty}", names::identifier(&field.name))
}

/// Whether a struct is or contains another with no list or map between, which would give that one no finite size.
fn holds_inline<'a>(outer: &'a str, wanted: &str, structs: &'a Structs, visited: &mut Vec<&'a str>) -> bool {
    if outer == wanted || visited.contains(&outer) {
        return outer == wanted;
    }
    visited.push(outer);
    let mut types = structs.get(outer).into_iter().flatten().map(|field| field.ty.bare());
    types.any(|ty| matches!(ty, Ty::Struct(inner) if holds_inline(inner, wanted, structs, visited)))
}
