//! Gives each new facade a file with its header, and a line in the catalog.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Decisions;
use crate::schema::{Facade, Schema};
use crate::shape::names;
use crate::source::{self, CATALOG, Source, Texts, scope_word};
use juju_api_syntax::ast::Scope;
use juju_api_syntax::naming::kebab_case;

pub fn add_missing(texts: &mut Texts, schemas: &[Schema], decisions: &mut Decisions) -> Result<()> {
    let source = Source::parse(texts)?;
    let is_for_agents =
        |facade: &Facade| source.facades.get(&facade.name).is_some_and(|site| source::is_agent(&site.file));
    let mut schemas: Vec<_> = schemas.iter().map(|schema| (schema.facades.iter().any(is_for_agents), schema)).collect();
    // Juju publishes its client facades in a file of their own, which is the only sign of what a facade is for.
    schemas.sort_by_key(|(has_agents, _)| *has_agents);
    let mut added = BTreeSet::new();
    let mut taken = BTreeSet::new();
    for (for_agents, schema) in schemas {
        for facade in schema.facades.iter().filter(|facade| !source.facades.contains_key(&facade.name)) {
            if !added.insert(&facade.name) {
                continue;
            }
            let preferred = names::pascal(&facade.name);
            let name = names::first_free(&[preferred.clone(), format!("{preferred}Facade")], |name| {
                // Its module has its name in snake case, and so has its accessor on `Connection`.
                let snake = module(name);
                let is_method =
                    |text: &String| ["(", "<"].iter().any(|next| text.contains(&format!("fn {snake}{next}")));
                let is_accessor = texts.iter().any(|(file, text)| file.starts_with("src") && is_method(text));
                source.has_name(name) || taken.contains(name) || is_accessor || names::identifier(&snake) != snake
            });
            let file = add(texts, facade, &name, for_agents)?;
            let kind = if for_agents { "agents" } else { "clients" };
            decisions.insert(format!(
                "{}: new in {}; write its doc line, and check that it is for {kind} on `{}` connections",
                facade.name,
                file.display(),
                scope_word(scope(facade)),
            ));
            taken.insert(name);
        }
    }
    Ok(())
}

/// The name that the catalog gives a facade's module.
fn module(name: &str) -> String {
    kebab_case(name).replace('-', "_")
}

fn scope(facade: &Facade) -> Scope {
    let admits = |who: &str| facade.available_to.iter().any(|other| other == who);
    match (admits("controller-user"), admits("model-user")) {
        (true, false) => Scope::Controller,
        (false, true) => Scope::Model,
        _ => Scope::Any,
    }
}

fn add(texts: &mut Texts, facade: &Facade, name: &str, for_agents: bool) -> Result<PathBuf> {
    let (folder, list) = match (for_agents, facade.is_watcher()) {
        (false, false) => ("client", "client"),
        (false, true) => ("client", "watchers"),
        (true, false) => ("agent", "agent"),
        (true, true) => ("agent", "agent_watchers"),
    };
    let wire = if name == facade.name { String::new() } else { format!("#[wire = {:?}]\n    ", facade.name) };
    let watcher = if facade.is_watcher() { "watcher " } else { "" };
    let header = format!("{wire}pub {watcher}{name}: {};", scope_word(scope(facade)));
    let file = PathBuf::from(format!("facades/src/{folder}/{}.rs", module(name)));
    texts.insert(file.clone(), format!("use crate::prelude::*;\n\nfacade! {{\n    {header}\n}}\n"));

    let catalog = texts.entry(Path::new(CATALOG).to_owned()).or_default();
    let opening = format!("\n    {list} {{");
    let start = catalog.find(&opening).with_context(|| format!("{CATALOG} has no list `{list}`"))? + opening.len();
    let lines = catalog[start..].split_inclusive('\n');
    let before = lines.take_while(|line| !line.contains('}') && line.trim().trim_end_matches(',') < name);
    let at = start + before.map(str::len).sum::<usize>();
    let line = if at == start { format!("\n        {name},") } else { format!("        {name},\n") };
    catalog.insert_str(at, &line);
    Ok(file)
}
