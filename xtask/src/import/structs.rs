//! Writes new structs and new fields into the source.

use std::collections::BTreeSet;

use super::edits::Edits;
use super::render::{self, WIDTH};
use super::types::Homes;
use crate::shape::{Structs, Ty, reachable};
use crate::source::{self, Source, Texts, TypeSite};

pub fn edit(before: &Source, structs: &Structs, homes: &Homes, texts: &Texts, edits: &mut Edits) {
    let fields_from = |name: &str, first: usize| -> Vec<String> {
        structs[name][first..].iter().map(|field| render::field(name, field, structs)).collect()
    };
    for (name, old) in before.api.structs.iter().filter(|(name, old)| structs[*name] != **old) {
        let site = &before.types[name];
        let text = &texts[&site.file];
        for (old, new) in old.iter().zip(&structs[name]).filter(|(old, new)| old.also != new.also) {
            let ahead = &text[..site.fields[&old.name]];
            let at = ahead.strip_suffix("pub ").unwrap_or(ahead).len();
            edits.insert(&site.file, at, format!("#[also = {:?}] ", new.also.as_deref().unwrap_or_default()));
        }
        append_fields(site, text, &fields_from(name, old.len()), edits);
    }
    let mut begun = BTreeSet::new();
    for (name, facade) in homes {
        let site = &before.facades[facade];
        let gap = if begun.insert(facade) { "\n" } else { "" };
        let text = render::braced(&format!("struct {name}"), &fields_from(name, 0), 4);
        edits.insert(&site.file, site.end, format!("{gap}    {text}\n"));
    }
}

fn append_fields(site: &TypeSite, text: &str, fields: &[String], edits: &mut Edits) {
    let Some(body) = site.body.clone().filter(|_| !fields.is_empty()) else { return };
    let inside = text[body.clone()].trim_end();
    let end = body.start + inside.len();
    let line_start = text[..end].rfind('\n').map_or(0, |at| at + 1);
    // The last field's comma goes before any comment that follows it.
    let last = site.fields.values().max().copied().unwrap_or(body.start);
    let code = [text[last..end].find("//"), text[last..end].find("/*")].into_iter().flatten().min();
    let code = text[last..code.map_or(end, |at| last + at)].trim_end();
    if !site.fields.is_empty() && !code.ends_with(',') {
        edits.insert(&site.file, last + code.len(), ",");
    }
    let inline = format!(" {} ", fields.join(", "));
    let is_one_line = !text[body.clone()].contains('\n');
    if is_one_line && end - line_start + inline.len() + 2 <= WIDTH {
        return edits.replace(&site.file, end..body.end, inline);
    }
    if is_one_line && !inside.is_empty() {
        edits.replace(&site.file, body.start..end - inside.trim_start().len(), "\n        ");
    }
    edits.replace(&site.file, end..body.end, format!("\n        {},\n    ", render::fill(fields, 8)));
}

/// A type that a client facade has come to use must also be there without the `agent` feature.
pub fn move_out_of_agent_files(source: &Source, texts: &Texts) -> Edits {
    let mut edits = Edits::default();
    let mut moved = BTreeSet::new();
    let structs = &source.api.structs;
    for (facade, home) in source.facades.iter().filter(|(_, site)| !source::is_agent(&site.file)) {
        let forms = source.api.facades[facade].methods.iter().map(|method| &method.form);
        let own = forms.flat_map(|form| form.params.iter().chain(&form.payload));
        let inner = own.clone().flat_map(|ty| reachable(ty, structs)).filter_map(|name| structs.get(name)).flatten();
        for ty in own.chain(inner.map(|field| &field.ty)) {
            if let Ty::Struct(name) | Ty::Enum(name) = ty.leaf()
                && let Some(site) = source.types.get(name).filter(|site| source::is_agent(&site.file))
                && moved.insert(name)
            {
                let text = &texts[&site.file];
                let start = text[..site.whole.start].trim_end_matches(' ').len();
                let end = site.whole.end + usize::from(text[site.whole.end..].starts_with('\n'));
                edits.replace(&site.file, start..end, "");
                edits.insert(&home.file, home.end, format!("    {}\n", &text[site.whole.clone()]));
            }
        }
    }
    edits
}
