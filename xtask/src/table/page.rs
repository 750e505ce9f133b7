//! The table's text, written and read back.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::release::Release;
use crate::served::Served;
use crate::source::{self, Source, scope_word};

pub const PAGE: &str = "docs/facade-table.md";

const INTRODUCTION: &str = "\
Written by `cargo xtask table`. **Versions** are those that this crate declares. A release's column has the versions
that its schema lists. A published schema lists only each facade's newest version, and from 3.6 on only client
facades, so a controller usually serves more than its column shows. [Facades](facades.md) says how one is chosen.
`JIMM` is served by JAAS and not by Juju, so no release lists it.";

/// The columns before the releases.
const FIXED: [&str; 4] = ["Facade", "Connection", "Methods", "Versions"];

/// Without a page, no release is known.
pub fn read(root: &Path) -> Result<Served> {
    let page = std::fs::read_to_string(root.join(PAGE)).unwrap_or_default();
    let mut served = Served::default();
    let mut releases = Vec::new();
    for (index, line) in page.lines().enumerate().filter(|(_, line)| line.starts_with("| ")) {
        read_row(line, &mut releases, &mut served).with_context(|| format!("{PAGE}:{}", index + 1))?;
    }
    Ok(served)
}

fn read_row(line: &str, releases: &mut Vec<Release>, served: &mut Served) -> Result<()> {
    let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
    let by_release = cells.iter().skip(FIXED.len());
    if cells.starts_with(&FIXED) {
        *releases = by_release.map(|cell| cell.parse()).collect::<Result<_, String>>().map_err(|why| anyhow!(why))?;
        return Ok(());
    }
    for (release, cell) in releases.iter().zip(by_release).filter(|(_, cell)| !cell.is_empty()) {
        for run in cell.split(", ") {
            let (first, last) = run.split_once('–').unwrap_or((run, run));
            served.insert(cells[0], release, first.parse()?..=last.parse()?);
        }
    }
    Ok(())
}

pub fn render(served: &Served, source: &Source) -> String {
    let releases = served.all_releases();
    let mut page = format!("# Facades, versions and releases\n\n{INTRODUCTION}\n");
    for (title, for_agents) in [("Client facades", false), ("Agent facades (feature `agent`)", true)] {
        page += &format!("\n## {title}\n\n");
        page += &row(FIXED.map(str::to_owned).into_iter().chain(releases.iter().map(ToString::to_string)));
        page += &format!("|{}\n", "---|".repeat(FIXED.len() + releases.len()));
        for (name, site) in source.facades.iter().filter(|(_, site)| source::is_agent(&site.file) == for_agents) {
            let facade = &source.api.facades[name];
            let methods: BTreeSet<_> = facade.methods.iter().map(|method| &method.wire).collect();
            let fixed =
                [name.clone(), scope_word(site.scope).to_owned(), methods.len().to_string(), runs(&facade.versions)];
            let listed = releases.iter().map(|release| served.versions(name, release).map(runs).unwrap_or_default());
            page += &row(fixed.into_iter().chain(listed));
        }
    }
    page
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
