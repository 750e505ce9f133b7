//! The table of facades, versions and releases in the manual.
//!
//! Schema files stay outside the project, so the page is also the record of which releases have been imported.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::schema::release::Release;
use crate::schema::{Files, Schema};
use crate::source::{self, Source};
use juju_api_syntax::ast::Scope;

pub const PAGE: &str = "docs/facade-table.md";

const INTRODUCTION: &str = "\
Written by `cargo xtask table`. **Versions** are those that this crate declares. A release's column has the versions
that its schema lists. A published schema lists only each facade's newest version, and from 3.6 on only client
facades, so a controller usually serves more than its column shows. [Facades](facades.md) says how one is chosen.";

/// The columns before the releases.
const FIXED: [&str; 4] = ["Facade", "Connection", "Methods", "Versions"];

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Changes nothing, and fails if the table is out of date.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let root = crate::workspace();
    let mut served = Served::read(root)?;
    served.add(&args.files.read()?);
    let page = served.page(&Source::parse(&source::read(root)?)?);
    if args.check {
        let is_current = std::fs::read_to_string(root.join(PAGE)).is_ok_and(|text| text == page);
        ensure!(is_current, "{PAGE} is out of date; run the same command without `--check`");
        return Ok(());
    }
    std::fs::write(root.join(PAGE), page).with_context(|| format!("cannot write {PAGE}"))
}

/// For each facade, the versions that each release's schema lists.
#[derive(Clone, Debug, Default)]
pub struct Served(BTreeMap<String, BTreeMap<Release, BTreeSet<u32>>>);

impl Served {
    /// Reads the page back. Without one, no release is known.
    pub fn read(root: &Path) -> Result<Self> {
        let page = std::fs::read_to_string(root.join(PAGE)).unwrap_or_default();
        let mut served = Self::default();
        let mut releases = Vec::new();
        for (index, line) in page.lines().enumerate().filter(|(_, line)| line.starts_with("| ")) {
            served.read_row(line, &mut releases).with_context(|| format!("{PAGE}:{}", index + 1))?;
        }
        Ok(served)
    }

    fn read_row(&mut self, line: &str, releases: &mut Vec<Release>) -> Result<()> {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        let by_release = cells.iter().skip(FIXED.len());
        if cells.starts_with(&FIXED) {
            *releases =
                by_release.map(|cell| cell.parse()).collect::<Result<_, String>>().map_err(|why| anyhow!(why))?;
            return Ok(());
        }
        for (release, cell) in releases.iter().zip(by_release).filter(|(_, cell)| !cell.is_empty()) {
            let versions = self.0.entry(cells[0].to_owned()).or_default().entry(release.clone()).or_default();
            for run in cell.split(", ") {
                let (first, last) = run.split_once('–').unwrap_or((run, run));
                versions.extend(first.parse::<u32>()?..=last.parse()?);
            }
        }
        Ok(())
    }

    pub fn add(&mut self, schemas: &[Schema]) {
        for (release, schema) in schemas.iter().filter_map(|schema| Some((schema.release.as_ref()?, schema))) {
            for facade in &schema.facades {
                self.0
                    .entry(facade.name.clone())
                    .or_default()
                    .entry(release.clone())
                    .or_default()
                    .insert(facade.version);
            }
        }
    }

    /// The releases that are known to serve a version.
    pub fn releases(&self, facade: &str, version: u32) -> impl Iterator<Item = &Release> {
        let by_release = self.0.get(facade).into_iter().flatten();
        by_release.filter(move |(_, versions)| versions.contains(&version)).map(|(release, _)| release)
    }

    pub fn page(&self, source: &Source) -> String {
        let releases: BTreeSet<_> = self.0.values().flat_map(BTreeMap::keys).collect();
        let mut page = format!("# Facades, versions and releases\n\n{INTRODUCTION}\n");
        for (title, for_agents) in [("Client facades", false), ("Agent facades (feature `agent`)", true)] {
            page += &format!("\n## {title}\n\n");
            page += &row(FIXED.map(str::to_owned).into_iter().chain(releases.iter().map(ToString::to_string)));
            page += &format!("|{}\n", "---|".repeat(FIXED.len() + releases.len()));
            for (name, site) in source.facades.iter().filter(|(_, site)| source::is_agent(&site.file) == for_agents) {
                let facade = &source.api.facades[name];
                let methods: BTreeSet<_> = facade.methods.iter().map(|method| &method.wire).collect();
                let fixed = [
                    name.clone(),
                    scope_word(site.scope).to_owned(),
                    methods.len().to_string(),
                    runs(&facade.versions),
                ];
                let listed = |release: &&Release| self.0.get(name).and_then(|listed| listed.get(release)).map(runs);
                page +=
                    &row(fixed.into_iter().chain(releases.iter().map(|release| listed(release).unwrap_or_default())));
            }
        }
        page
    }
}

pub fn scope_word(scope: Scope) -> &'static str {
    match scope {
        Scope::Controller => "controller",
        Scope::Model => "model",
        Scope::Any => "any",
    }
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
}

/// `1–3, 7`
fn runs(versions: &BTreeSet<u32>) -> String {
    let versions: Vec<u32> = versions.iter().copied().collect();
    let runs = versions.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
