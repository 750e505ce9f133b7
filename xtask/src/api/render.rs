//! Types and signatures in rustdoc's JSON, as short Rust. A type goes by its last name, so that it can move.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use serde_json::Value;

/// The name and the content of one of rustdoc's enums.
pub fn variant(value: &Value) -> Result<(&str, &Value)> {
    let tagged = || value.as_object()?.iter().next().map(|(name, content)| (name.as_str(), content));
    value.as_str().map(|name| (name, &Value::Null)).or_else(tagged).with_context(|| format!("unexpected {value}"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn each(values: &Value, render: impl Fn(&Value) -> Result<String>) -> Result<Vec<String>> {
    list(values).iter().map(render).collect()
}

fn enclose(open: &str, parts: &[String], close: &str) -> String {
    if parts.is_empty() { String::new() } else { format!("{open}{}{close}", parts.join(", ")) }
}

pub fn ty(value: &Value) -> Result<String> {
    Ok(match variant(value)? {
        ("generic" | "primitive", name) => text(name).to_owned(),
        ("resolved_path", named) => path(named)?,
        ("tuple", items) => format!("({})", each(items, ty)?.join(", ")),
        ("slice", item) => format!("[{}]", ty(item)?),
        ("array", array) => format!("[{};{}]", ty(&array["type"])?, text(&array["len"])),
        ("impl_trait", all) => format!("impl {}", bounds(all)?),
        ("dyn_trait", object) => format!("dyn {}", each(&object["traits"], |one| path(&one["trait"]))?.join(" + ")),
        ("function_pointer", pointer) => format!("fn{}", signature(&pointer["sig"])?),
        ("qualified_path", item) => format!("{}::{}", ty(&item["self_type"])?, text(&item["name"])),
        ("borrowed_ref", reference) => {
            let lifetime = reference["lifetime"].as_str().map(|name| format!("{name} ")).unwrap_or_default();
            let mutable = if reference["is_mutable"] == true { "mut " } else { "" };
            format!("&{lifetime}{mutable}{}", ty(&reference["type"])?)
        }
        (kind, _) => bail!("unknown kind of type `{kind}`"),
    })
}

pub fn path(path: &Value) -> Result<String> {
    let name = text(&path["path"]).rsplit("::").next().unwrap_or_default();
    if path["args"].is_null() {
        return Ok(name.to_owned());
    }
    let arguments = match variant(&path["args"])? {
        ("angle_bracketed", inside) => {
            let all = [each(&inside["args"], argument)?, each(&inside["constraints"], constraint)?];
            enclose("<", &all.concat(), ">")
        }
        (_, call) => format!("({}){}", each(&call["inputs"], ty)?.join(", "), output(&call["output"])?),
    };
    Ok(format!("{name}{arguments}"))
}

fn argument(argument: &Value) -> Result<String> {
    Ok(match variant(argument)? {
        ("type", inner) => ty(inner)?,
        ("const", constant) => text(&constant["expr"]).to_owned(),
        (_, lifetime) => text(lifetime).to_owned(),
    })
}

fn constraint(constraint: &Value) -> Result<String> {
    let name = text(&constraint["name"]);
    Ok(match variant(&constraint["binding"])? {
        ("equality", term) => format!("{name} = {}", argument(term)?),
        (_, all) => format!("{name}: {}", bounds(all)?),
    })
}

fn bound(bound: &Value) -> Result<String> {
    match variant(bound)? {
        ("trait_bound", bound) if bound["modifier"] == "maybe" => Ok(format!("?{}", path(&bound["trait"])?)),
        ("trait_bound", bound) => path(&bound["trait"]),
        ("use", captures) => Ok(format!("use<{}>", each(captures, |it| Ok(text(variant(it)?.1).into()))?.join(", "))),
        (_, lifetime) => Ok(text(lifetime).to_owned()),
    }
}

pub fn bounds(bounds: &Value) -> Result<String> {
    Ok(each(bounds, bound)?.join(" + "))
}

/// Parameters and `where` clauses together, so that moving a bound between them changes little.
pub fn generics(generics: &Value) -> Result<String> {
    let mut parts = Vec::new();
    for parameter in list(&generics["params"]) {
        let (name, kind) = (text(&parameter["name"]), &parameter["kind"]["type"]);
        if kind["is_synthetic"] != true {
            let bounds = bounds(&kind["bounds"])?;
            let default =
                if kind["default"].is_null() { String::new() } else { format!(" = {}", ty(&kind["default"])?) };
            parts.push(format!("{name}{}{bounds}{default}", if bounds.is_empty() { "" } else { ": " }));
        }
    }
    for clause in list(&generics["where_predicates"]).iter().filter_map(|clause| clause.get("bound_predicate")) {
        parts.push(format!("{}: {}", ty(&clause["type"])?, bounds(&clause["bounds"])?));
    }
    Ok(enclose("<", &parts, ">"))
}

/// ` where K: MapKey, V: Clone + Default`, however the bounds of an `impl` were spread and ordered.
pub fn conditions(generics: &Value) -> Result<String> {
    let mut all: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut add = |subject: String, on: &Value| -> Result<()> {
        for one in list(on) {
            let one = one.as_str().map_or_else(|| bound(one), |lifetime| Ok(lifetime.to_owned()))?;
            all.entry(subject.clone()).or_default().insert(one);
        }
        Ok(())
    };
    for parameter in list(&generics["params"]) {
        let (kind, inner) = variant(&parameter["kind"])?;
        add(text(&parameter["name"]).to_owned(), &inner[if kind == "lifetime" { "outlives" } else { "bounds" }])?;
    }
    for clause in list(&generics["where_predicates"]) {
        match variant(clause)? {
            ("bound_predicate", clause) => add(ty(&clause["type"])?, &clause["bounds"])?,
            ("lifetime_predicate", clause) => add(text(&clause["lifetime"]).to_owned(), &clause["outlives"])?,
            (kind, _) => bail!("unknown kind of `where` clause `{kind}`"),
        }
    }
    let parts = all.into_iter().map(|(subject, on)| format!("{subject}: {}", Vec::from_iter(on).join(" + ")));
    Ok(enclose(" where ", &parts.collect::<Vec<_>>(), ""))
}

/// `Map<V, K>`: a type with its own parameters.
pub fn declared(name: &str, generics: &Value) -> Result<String> {
    let parameters = each(&generics["params"], |parameter| Ok(text(&parameter["name"]).to_owned()))?;
    Ok(format!("{name}{}", enclose("<", &parameters, ">")))
}

fn output(value: &Value) -> Result<String> {
    if value.is_null() { Ok(String::new()) } else { Ok(format!(" -> {}", ty(value)?)) }
}

fn signature(signature: &Value) -> Result<String> {
    let input =
        |input: &Value| Ok(if input[0] == "self" { ty(&input[1])?.replace("Self", "self") } else { ty(&input[1])? });
    Ok(format!("({}){}", each(&signature["inputs"], input)?.join(", "), output(&signature["output"])?))
}

pub fn function(name: &str, function: &Value) -> Result<String> {
    let keyword = |key: &str, word| if function["header"][key] == true { word } else { "" };
    let (constant, asynchronous) = (keyword("is_const", "const "), keyword("is_async", "async "));
    Ok(format!("{constant}{asynchronous}fn {name}{}{}", generics(&function["generics"])?, signature(&function["sig"])?))
}
