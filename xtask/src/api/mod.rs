//! `cargo xtask api`: a listing of every public signature, which may only grow.
//!
//! `cargo semver-checks` does not notice a changed field or parameter type; this does.

mod items;
mod listing;
mod render;
#[cfg(test)]
mod tests;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use self::listing::Listing;
use crate::workspace;

const CRATES: [&str; 4] = ["juju-api", "juju-api-facades", "juju-api-testing", "juju-api-transport"];
const RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const LISTING: &str = ".ci/public-api.txt";
const RELEASE: &str = ".ci/release";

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
    if let Some(released) = released()? {
        ensure_kept(&released, &current, "programs written against the release need them, so restore them")?;
    }
    let way_out = format!("restore them or, if they were never released, delete them from {LISTING}");
    ensure_kept(&Listing::parse(&stored), &current, &way_out)?;
    if args.check {
        ensure!(Listing::parse(&stored) == current, "{LISTING} lacks new items: run `cargo xtask api`");
    } else {
        fs::write(path, current.to_string())?;
    }
    println!("{} public signatures, none lost", current.len());
    Ok(())
}

fn ensure_kept(before: &Listing, current: &Listing, way_out: &str) -> Result<()> {
    let lost = before.without(current);
    if lost.len() > 0 {
        bail!("these signatures changed or went away; {way_out}:\n{lost}");
    }
    Ok(())
}

/// The listing at the commit that `RELEASE` names, if it names one.
fn released() -> Result<Option<Listing>> {
    let text = fs::read_to_string(workspace().join(RELEASE)).with_context(|| format!("cannot read {RELEASE}"))?;
    let Some(commit) = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return Ok(None);
    };
    let shown = Command::new("git").current_dir(workspace()).arg("show").arg(format!("{commit}:{LISTING}")).output()?;
    ensure!(shown.status.success(), "cannot read {LISTING} at {commit}: {}", String::from_utf8_lossy(&shown.stderr));
    Ok(Some(Listing::parse(&String::from_utf8(shown.stdout)?)))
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
