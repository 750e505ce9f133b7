//! The Rust tests in tests/real, built before they lose the network.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Release, workspace};

#[derive(Debug)]
pub struct TestBinary(PathBuf);

pub fn build() -> Result<TestBinary> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` describes xtask in these, and build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    let output = cargo
        .args(["test", "--package=juju-api", "--test=real", "--no-run"])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(workspace())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "tests/real does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map_while(Result::ok)
        .filter(|message| message["target"]["name"] == "real")
        .find_map(|message| Some(TestBinary(message["executable"].as_str()?.into())))
        .context("cargo did not say where it put the tests")
}

impl TestBinary {
    /// The command that runs the chosen tests that suit a release, or `None` if there are none.
    pub fn command(
        &self,
        release: Release,
        filters: &[String],
        nocapture: bool,
    ) -> Result<Option<Vec<OsString>>> {
        let mut args: Vec<OsString> = filters.iter().map(Into::into).collect();
        args.extend(
            release
                .skip_markers()
                .flat_map(|marker| ["--skip".into(), marker.into()]),
        );
        let listing = Command::new(&self.0)
            .args(&args)
            .args(["--list", "--format=terse"])
            .output()?;
        ensure!(
            listing.status.success(),
            "cannot list the tests: {}",
            String::from_utf8_lossy(&listing.stderr)
        );
        if listing.stdout.is_empty() {
            return Ok(None);
        }
        args.extend(nocapture.then(|| "--nocapture".into()));
        args.insert(0, self.0.clone().into());
        Ok(Some(args))
    }
}
