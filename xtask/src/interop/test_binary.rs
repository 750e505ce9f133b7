//! The Rust tests in tests/real and tests/lab, built before they lose the network.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Release, workspace};

/// A test with this in its path would disturb others, and gets a server to itself.
const OWN_SERVER: &str = "own_server";

#[derive(Debug)]
pub struct TestBinary(PathBuf);

pub fn build(name: &str) -> Result<TestBinary> {
    executable(name, &[&format!("--test={name}")]).map(TestBinary)
}

pub fn fake_juju() -> Result<PathBuf> {
    executable("fake-juju", &["--test=real", "--bin=fake-juju"])
}

/// Builds the status page's server, and with it every package that the lab runs in a browser.
pub fn page_server() -> Result<PathBuf> {
    let server = executable("status-page-server", &["--test=lab", "--bin=status-page-server"])?;
    for package in ["status-page", "one-call", "browser-tour"] {
        super::tools::run(without_package_variables(&server).args(["--build", package]), "install Rust")?;
    }
    Ok(server)
}

/// `cargo run` describes xtask in these variables, and build scripts that watch them would run again.
fn without_package_variables(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// `targets` must include a test, since tests decide the features of every dependency.
fn executable(name: &str, targets: &[&str]) -> Result<PathBuf> {
    let output = without_package_variables(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--workspace", "--all-features"])
        .args(targets)
        .arg("--message-format=json-render-diagnostics")
        .current_dir(workspace())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the target `{name}` does not build");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map_while(Result::ok)
        .filter(|message| message["target"]["name"] == name)
        .find_map(|message| Some(message["executable"].as_str()?.into()))
        .with_context(|| format!("cargo did not say where it put `{name}`"))
}

impl TestBinary {
    /// A command for each start of a release's server, covering the chosen tests that suit it.
    pub fn commands(&self, release: Release, filters: &[String], nocapture: bool) -> Result<Vec<Vec<OsString>>> {
        let listing = Command::new(&self.0)
            .args(filters)
            .args(release.skip_markers().map(|marker| format!("--skip={marker}")))
            .args(["--list", "--format=terse"])
            .output()?;
        ensure!(listing.status.success(), "cannot list the tests: {}", String::from_utf8_lossy(&listing.stderr));
        let listing = String::from_utf8(listing.stdout)?;
        let (loners, sharers): (Vec<_>, Vec<_>) =
            listing.lines().filter_map(|line| line.strip_suffix(": test")).partition(|name| name.contains(OWN_SERVER));

        let command = |names: &[&str]| {
            let flags = ["--exact"].into_iter().chain(nocapture.then_some("--nocapture"));
            let args = flags.chain(names.iter().copied()).map(OsString::from);
            [self.0.clone().into()].into_iter().chain(args).collect()
        };
        let groups = [sharers.as_slice()].into_iter().chain(loners.chunks(1));
        Ok(groups.filter(|names| !names.is_empty()).map(command).collect())
    }
}
