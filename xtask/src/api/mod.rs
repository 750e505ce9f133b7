//! `cargo xtask api`: a listing of every public signature, so that a change to one shows in review.

mod items;
mod listing;
mod render;
#[cfg(test)]
mod tests;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::listing::Listing;
use crate::workspace;

const CRATES: [&str; 4] = ["juju-api", "juju-api-facades", "juju-api-testing", "juju-api-transport"];
const RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const LISTING: &str = ".ci/public-api.txt";

/// Whether to write or to check.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Fails if the listing is out of date, and writes nothing.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let current = compile()?;
    let path = workspace().join(LISTING);
    let stored = fs::read_to_string(&path).with_context(|| format!("cannot read {LISTING}"))?;
    let stored = Listing::parse(&stored);
    let lost = stored.without(&current);
    if lost.len() > 0 {
        println!(
            "these signatures changed or went away; if the manual shows one, CHANGELOG.md needs its step:\n{lost}"
        );
    }
    if args.check {
        ensure!(stored == current, "{LISTING} is out of date: run `cargo xtask api`");
    } else {
        fs::write(path, current.to_string())?;
    }
    println!("{} public signatures", current.len());
    Ok(())
}

fn compile() -> Result<Listing> {
    // A directory of its own, since the variable below would make every other build start again.
    let target = workspace().join("target/api");
    let status = Command::new(env!("CARGO"))
        .current_dir(workspace())
        .args(["doc", "--quiet", "--lib", "--all-features", "--no-deps", "--target-dir"])
        .arg(&target)
        .args(CRATES.map(|name| format!("--package={name}")))
        // Rustdoc's JSON is not stable yet.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .status()?;
    ensure!(status.success(), "`cargo doc` failed");
    let mut listing = Listing::default();
    for name in CRATES.map(|name| name.replace('-', "_")) {
        let docs: Value = serde_json::from_slice(&fs::read(target.join(format!("doc/{name}.json")))?)?;
        items::list(&docs, &name, &mut listing).with_context(|| {
            format!("cannot read version {} of rustdoc's JSON; use Rust {RUST}", docs["format_version"])
        })?;
    }
    Ok(listing)
}
