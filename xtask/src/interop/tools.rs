//! Builds or installs the programs that the tests run against.

use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::{Cache, Release, workspace};

/// The release whose module the `juju` command is built from.
pub const CLI_RELEASE: Release = Release::Juju3;

/// Without optimisation and debug information, Juju builds in little over half the time.
pub const GO_FLAGS: [&str; 2] = ["-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w"];

/// Go's compiler spends much of its time collecting garbage. This lets it use memory instead.
pub const GO_ENV: [(&str, &str); 2] = [("GOGC", "off"), ("GOMEMLIMIT", "1GiB")];

/// With an older MongoDB, Juju 3.6's watchers lag by seconds.
const MONGODB: &str = "5.0";

pub const INSTALL_GO: &str = "install Go 1.26 or later (https://go.dev/dl) and a C compiler";

pub fn server(cache: &Cache, release: Release) -> Result<PathBuf> {
    let sources = [release.module(), workspace().join("tests/interop/shared")];
    cache.program(&format!("server-{release}"), &sources, |output| {
        eprintln!("building the Juju {release} server; the first time takes minutes");
        go(release, &["test", "-c", "-vet=off"], output, ".")
    })
}

pub fn cli(cache: &Cache) -> Result<PathBuf> {
    cache.program("cli", &[CLI_RELEASE.module().join("go.mod")], |output| {
        eprintln!("building the juju command");
        go(CLI_RELEASE, &["build"], output, "github.com/juju/juju/cmd/juju")
    })
}

/// Juju's own client library in a program for `cargo xtask bench`, and so fully optimised.
pub fn go_client(cache: &Cache) -> Result<PathBuf> {
    let module = CLI_RELEASE.module();
    cache.program("go-client", &[module.join("go.mod"), module.join("bench")], |output| {
        eprintln!("building Juju's Go client; the first time takes minutes");
        run(Command::new("go").current_dir(&module).args(["build", "-o"]).arg(output).arg("./bench"), INSTALL_GO)
    })
}

fn go(release: Release, verb: &[&str], output: &Path, package: &str) -> Result<()> {
    let mut go = Command::new("go");
    go.current_dir(release.module()).envs(GO_ENV).args(verb).args(GO_FLAGS).arg("-o").arg(output).arg(package);
    run(&mut go, INSTALL_GO)
}

/// With the flags of the builds, so that Juju is not compiled a second time.
pub fn vet(module: &Path) -> Result<()> {
    run(Command::new("go").current_dir(module).envs(GO_ENV).arg("vet").args(GO_FLAGS).arg("./..."), "install Go")
}

pub fn mongod(cache: &Cache) -> Result<PathBuf> {
    if let Some(path) = env::var_os("JUJU_MONGOD").map(PathBuf::from) {
        ensure!(path.is_file(), "JUJU_MONGOD names {}, which is not a file", path.display());
        return Ok(std::path::absolute(path)?);
    }
    let remedy = format!("install it, or set JUJU_MONGOD to a mongod {MONGODB}");
    Ok(conda_forge(cache, &format!("mongodb-{MONGODB}"), &[&format!("mongodb={MONGODB}")], &remedy)?.join("mongod"))
}

/// Installs packages in the cache under `name`, and returns the directory of their programs.
pub fn conda_forge(cache: &Cache, name: &str, packages: &[&str], remedy: &str) -> Result<PathBuf> {
    let prefix = cache.installation(name, |prefix| {
        eprintln!("installing {} from conda-forge", packages.join(" and "));
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        run(micromamba.arg(prefix).args(packages), remedy)
    })?;
    Ok(prefix.join("bin"))
}

/// Runs a command to its end. `remedy` says what to do if its program is missing.
pub fn run(command: &mut Command, remedy: &str) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = match command.status() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("`{program}` is missing: {remedy}")
        }
        outcome => outcome.with_context(|| format!("cannot run `{program}`"))?,
    };
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}
