//! `cargo xtask import`: adds what schemas have and the declarations lack.
//!
//! It reads the source into an [`Api`](crate::shape::api::Api), grows that to fit the schemas, and turns the growth
//! into edits. Nothing is written until the edited text has been read back and found to say what was meant. That text
//! is then checked against the schemas as `conform` would, and whatever still differs fails the command.

mod blocks;
mod bounds;
mod edits;
mod facades;
mod forms;
mod guards;
mod methods;
mod render;
mod secrets;
mod structs;
#[cfg(test)]
mod tests;
mod types;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::conform::check::check;
use crate::schema::{Files, Schema};
use crate::served::Served;
use crate::source::{self, Source, Texts};
use crate::table;
use edits::Edits;
use methods::Grown;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
}

/// What only a person can settle, one line each.
type Decisions = BTreeSet<String>;

#[derive(Debug)]
struct Outcome {
    /// The new text of each file that changes.
    changed: Texts,
    decisions: Decisions,
    /// The ways in which the declarations still differ from the schemas, each with its reason.
    unresolved: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!args.files.paths.is_empty(), "name a schema file: `cargo xtask import SCHEMA.json`");
    let outcome = import_into(crate::workspace(), &args.files)?;
    if outcome.changed.is_empty() && outcome.unresolved.is_empty() {
        println!("Nothing to add.");
    }
    for path in outcome.changed.keys() {
        println!("wrote {}", path.display());
    }
    if !outcome.decisions.is_empty() {
        println!("\nFor you to decide:");
        outcome.decisions.iter().for_each(|decision| println!("- {decision}"));
    }
    if !outcome.unresolved.is_empty() {
        println!("\nNot declared, or not as the schema has it:");
        outcome.unresolved.iter().for_each(|reason| println!("- {reason}"));
    }
    ensure!(outcome.unresolved.is_empty(), "the declarations do not conform yet; fix what is listed above by hand");
    Ok(())
}

fn import_into(root: &Path, files: &Files) -> Result<Outcome> {
    let schemas = files.read()?;
    let mut texts = source::read(root)?;
    texts.insert(table::PAGE.into(), std::fs::read_to_string(root.join(table::PAGE)).unwrap_or_default());
    let outcome = import(&texts, &table::read(root)?, &schemas)?;
    for (path, text) in &outcome.changed {
        std::fs::write(root.join(path), text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let declared = Source::parse(&source::read(root)?)?.api;
    table::releases::write(root, &table::releases::updated(root, &declared, &schemas)?)?;
    Ok(outcome)
}

fn import(original: &Texts, served: &Served, schemas: &[Schema]) -> Result<Outcome> {
    let mut decisions = Decisions::new();
    let mut texts = original.clone();
    texts.remove(Path::new(table::PAGE));
    facades::add_missing(&mut texts, schemas, &mut decisions)?;

    let before = Source::parse(&texts)?;
    let Grown { mut api, homes, skipped } = methods::add_missing(&before, schemas, &mut decisions);
    secrets::flag_new(&before.api, &api, &mut decisions);
    guards::add_missing(&mut api, &before.api, served, schemas, &mut decisions)?;

    let mut edits = Edits::default();
    for (name, site) in before.facades.iter().filter(|(name, _)| api.facades[*name] != before.api.facades[*name]) {
        blocks::edit(site, &before.api.facades[name], &api.facades[name], &mut edits);
    }
    structs::edit(&before, &api.structs, &homes, &texts, &mut edits);
    edits.apply(&mut texts);

    let bug = "the import went wrong, so no file was changed";
    let after = Source::parse(&texts).context(bug)?;
    for (name, meant) in &api.facades {
        ensure!(guards::say_the_same(meant, &after.api.facades[name]), "{bug}: {name} does not read back as written");
    }
    structs::move_out_of_agent_files(&after, &texts).apply(&mut texts);

    let mut served = served.clone();
    served.add(schemas);
    for schema in schemas.iter().filter(|schema| schema.facades.iter().any(|it| !served.has(&it.name, it.version))) {
        let file = &schema.name;
        decisions.insert(format!("{file}: the table needs a release for its new versions; import it with `--release`"));
    }
    texts.insert(PathBuf::from(table::PAGE), table::render(&served, &after));
    texts.retain(|path, text| original.get(path) != Some(text));
    // Without a record of releases, `check` judges only what these schemas list.
    let mismatches = check(&after.api, &Served::default(), schemas).mismatches;
    let is_explained = |mismatch: &String| skipped.keys().any(|place| mismatch.starts_with(&format!("{place}:")));
    let reasons = skipped.iter().map(|(place, reason)| format!("{place}: {reason}"));
    let unresolved = reasons.chain(mismatches.into_iter().filter(|mismatch| !is_explained(mismatch))).collect();
    Ok(Outcome { changed: texts, decisions, unresolved })
}
