//! `cargo xtask conform`: compares the compiled declarations with schemas.

pub mod check;
#[cfg(any(test, feature = "compiled"))]
pub mod compiled;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};

use crate::schema::{Files, corrections};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Lists the ways in which schemas are corrected before they are compared.
    #[arg(long)]
    corrections: bool,
}

pub fn run(args: &Args) -> Result<()> {
    if args.corrections {
        print!("{}", corrections::explain());
        return Ok(());
    }
    ensure!(!args.files.paths.is_empty(), "name a schema file: `cargo xtask conform SCHEMA.json`");
    if !conforms(&args.files)? {
        // The report has said it all, and its count must stay the last line.
        std::process::exit(1);
    }
    Ok(())
}

#[cfg(feature = "compiled")]
fn conforms(files: &Files) -> Result<bool> {
    let schemas = files.read()?;
    let mut reflection = compiled::Reflection::default();
    juju_api_facades::__private::visit(&mut reflection);
    let report = check::check(&reflection.api, &crate::table::read(crate::workspace())?, &schemas);
    println!("{report}");
    Ok(report.mismatches.is_empty())
}

/// Builds this program again with the declarations in it, and hands over.
#[cfg(not(feature = "compiled"))]
fn conforms(_: &Files) -> Result<bool> {
    use anyhow::Context;

    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--features", "compiled", "--manifest-path"]);
    cargo.arg(crate::workspace().join("xtask/Cargo.toml")).arg("--").args(std::env::args_os().skip(1));
    Ok(cargo.status().context("cannot run cargo")?.success())
}
