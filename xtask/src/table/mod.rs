//! `cargo xtask table`: the table of facades, versions and releases in the manual.
//!
//! Schema files stay outside the project, so the page is also the record of which releases have been imported.

mod page;
pub mod releases;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::schema::{Files, corrections};
use crate::served::Served;
use crate::shape::api::Api;
use crate::source::{self, Source};
pub use page::{PAGE, read, render};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Changes nothing, and fails if the table is out of date or no release lists a declared version.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    run_in(crate::workspace(), args)
}

fn run_in(root: &Path, args: &Args) -> Result<()> {
    let mut served = read(root)?;
    let schemas = args.files.read()?;
    served.add(&schemas);
    let source = Source::parse(&source::read(root)?)?;
    let page = render(&served, &source);
    let record = releases::updated(root, &source.api, &schemas)?;
    let listed = ensure_listed(&source.api, &served);
    if args.check {
        listed?;
        for (file, expected) in [(PAGE, &page), (releases::RECORD, &record)] {
            let is_current = std::fs::read_to_string(root.join(file)).is_ok_and(|text| text == *expected);
            ensure!(is_current, "{file} is out of date; run the same command without `--check`");
        }
        return Ok(());
    }
    if let Err(error) = listed {
        eprintln!("warning: {error}");
    }
    releases::write(root, &record)?;
    std::fs::write(root.join(PAGE), page).with_context(|| format!("cannot write {PAGE}"))
}

/// `conform` can check neither a version that no release lists, nor the claims of its facade.
fn ensure_listed(api: &Api, served: &Served) -> Result<()> {
    let declared = api.facades.iter().flat_map(|(name, it)| it.versions.iter().map(move |version| (name, *version)));
    let unlisted = declared.filter(|(name, version)| !served.has(name, *version) && corrections::has_schema(name));
    let unlisted: Vec<_> = unlisted.map(|(name, version)| format!("{name} v{version}")).collect();
    ensure!(
        unlisted.is_empty(),
        "no release lists {}; name a schema that does, with `cargo xtask table SCHEMA.json --release X.Y.Z`, \
         or delete the version",
        unlisted.join(", ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;
    use crate::schema::sample::facade;

    #[test]
    fn a_version_that_no_release_lists_fails_the_check_until_its_schema_is_named() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        ["docs", "facades/src/client"].iter().for_each(|folder| fs::create_dir_all(root.join(folder)).unwrap());
        fs::write(root.join(source::CATALOG), "").unwrap();
        let shop = "facade! { pub Shop: model; v1 {} v80: v1 { fn nonsense(); } }";
        fs::write(root.join("facades/src/client/shop.rs"), shop).unwrap();
        let record = |version, release: &str| {
            let path = root.join("schema.json");
            fs::write(&path, json!([facade("Shop", version, &[], &[])]).to_string()).unwrap();
            let files = Files { paths: vec![path], release: release.parse().ok() };
            run_in(root, &Args { files, check: false }).unwrap();
        };
        let check = || run_in(root, &Args { files: Files { paths: Vec::new(), release: None }, check: true });

        record(1, "3.6.14");
        let error = check().unwrap_err().to_string();
        assert!(error.starts_with("no release lists Shop v80;"), "{error}");
        record(80, "9.0.0");
        check().unwrap();
    }
}
