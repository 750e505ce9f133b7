//! Builds Juju's agent, hook tools and CLI for the lab.
//!
//! Each is built in a scratch module that requires what tests/interop requires, with the same flags, so that Go
//! reuses the packages that it compiled for the API servers. Juju's `main` packages are copied there at build time.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::source;
use crate::interop::tools::{self, GO_ENV, GO_FLAGS, INSTALL_GO};
use crate::interop::{Cache, Release};

const JUJU: &str = "github.com/juju/juju";
/// Only a module under this path may import the internal packages of Juju's commands.
const MODULE: &str = "github.com/juju/juju/cmd/lab";

#[derive(Debug)]
pub struct Programs {
    pub agent: PathBuf,
    pub jujuc: PathBuf,
    pub cli: PathBuf,
    pub mongod: Option<PathBuf>,
}

/// The name of the agent's program, and of its directory in Juju's source.
pub fn agent_name(release: Release) -> &'static str {
    if release == Release::Juju4 { "jujuagentd" } else { "jujud" }
}

type Build<'a> = &'a dyn Fn(&Module, &Path) -> Result<()>;

fn cached(cache: &Cache, release: Release, name: &str, sources: &[PathBuf], build: Build<'_>) -> Result<PathBuf> {
    let name = format!("lab-{name}-{release}");
    cache.program(&name, &[sources, &[release.module().join("go.mod")]].concat(), |output| {
        eprintln!("building {name}; the first time takes minutes");
        build(&Module::create(cache.directory(&format!("{name}-module"))?, release)?, output)
    })
}

/// Returns the release's own `juju` command.
pub fn cli(cache: &Cache, release: Release) -> Result<PathBuf> {
    match release {
        tools::CLI_RELEASE => tools::cli(cache),
        _ => cached(cache, release, "cli", &[], &Module::build_cli),
    }
}

pub fn build(cache: &Cache, release: Release) -> Result<Programs> {
    let cloud = cloud_files(release);
    let program = |name: &str, sources: &[PathBuf], build: Build<'_>| cached(cache, release, name, sources, build);
    let cli = cli(cache, release)?;
    Ok(Programs {
        agent: program("agent", &cloud, &|module, output| module.build_agent(&cloud, output))?,
        jujuc: program("jujuc", &[], &|module, output| module.build(&format!("{JUJU}/cmd/jujuc"), &[], output))?,
        cli,
        mongod: release.needs_mongodb().then(|| tools::mongod(cache)).transpose()?,
    })
}

/// Runs `go vet` on the lab's cloud, which compiles only in a scratch module.
pub fn vet_cloud(cache: &Cache, release: Release) -> Result<()> {
    let module = Module::create(cache.directory(&format!("lab-vet-{release}-module"))?, release)?;
    module.copy_files(&cloud_files(release))?;
    fs::write(module.directory.join("main.go"), "package main\n\nfunc main() {}\n")?;
    module.go(&["vet"], ".", &[])
}

fn cloud_files(release: Release) -> [PathBuf; 2] {
    [source("cloud/cloud.go"), source(&format!("cloud/juju-{release}.go"))]
}

struct Module {
    release: Release,
    directory: PathBuf,
    /// Juju's source, in Go's module cache.
    juju: PathBuf,
}

impl Module {
    fn create(directory: PathBuf, release: Release) -> Result<Self> {
        fs::remove_dir_all(&directory)?;
        fs::create_dir(&directory)?;
        let go_mod = fs::read_to_string(release.module().join("go.mod"))?;
        let requirements: Vec<_> = go_mod.lines().skip(1).filter(|line| !line.contains("interop/shared")).collect();
        fs::write(directory.join("go.mod"), format!("module {MODULE}\n{}\n", requirements.join("\n")))?;
        fs::copy(release.module().join("go.sum"), directory.join("go.sum"))?;

        let mut download = Command::new("go");
        download.current_dir(&directory).args(["mod", "download", "-json", JUJU]).stderr(Stdio::inherit());
        let reply = download.output().with_context(|| format!("cannot run `go`: {INSTALL_GO}"))?;
        let reply: serde_json::Value = serde_json::from_slice(&reply.stdout)?;
        let juju = reply["Dir"].as_str().with_context(|| format!("cannot download Juju: {}", reply["Error"]))?;
        Ok(Self { release, directory, juju: juju.into() })
    }

    fn build_agent(&self, cloud: &[PathBuf], output: &Path) -> Result<()> {
        let is_real_clouds = |line: &str| line.contains("/provider/all\"") && !line.contains("/secrets/");
        self.copy_package(&format!("cmd/{}", agent_name(self.release)), ".", |source| {
            source.split_inclusive('\n').filter(|line| !is_real_clouds(line)).collect()
        })?;
        self.copy_files(cloud)?;
        let replacements = if self.release == Release::Juju4 { self.sqlite_replacements()? } else { Vec::new() };
        self.build(".", &replacements, output)
    }

    /// The CLI with only the provider that bootstraps over SSH, which saves compiling every cloud's SDK.
    fn build_cli(&self, output: &Path) -> Result<()> {
        let provider = if self.release == Release::Juju4 { "unmanaged" } else { "manual" };
        let edit = |source: &str| {
            source
                .replace("juju/provider/all\"", &format!("juju/provider/{provider}\""))
                .replace("internal/provider/all\"", &format!("internal/provider/{provider}\""))
                .replace(&format!("{JUJU}/cmd/juju/commands\""), &format!("{MODULE}/commands\""))
        };
        self.copy_package("cmd/juju", ".", edit)?;
        self.copy_package("cmd/juju/commands", "commands", edit)?;
        self.build(".", &[], output)
    }

    fn copy_files(&self, files: &[PathBuf]) -> Result<()> {
        for file in files {
            fs::copy(file, self.directory.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(())
    }

    fn copy_package(&self, from: &str, to: &str, edit: impl Fn(&str) -> String) -> Result<()> {
        let to = self.directory.join(to);
        fs::create_dir_all(&to)?;
        for entry in fs::read_dir(self.juju.join(from))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".go") && !name.ends_with("_test.go") {
                fs::write(to.join(name), edit(&fs::read_to_string(entry.path())?))?;
            }
        }
        Ok(())
    }

    /// Without Dqlite, Juju 4 builds with a SQLite node that has no address, and with stubs for three workers.
    ///
    /// Returns pairs of a new file and the file of Juju's that it replaces.
    fn sqlite_replacements(&self) -> Result<Vec<[PathBuf; 2]>> {
        let mut replacements = Vec::new();
        let mut replace = |target: &str, original: &str, old: &str, new: &str| {
            let source = fs::read_to_string(self.juju.join(original))?;
            ensure!(source.contains(old), "Juju's {original} no longer has `{old}`");
            let file = self.directory.join(format!("replacement-{}", replacements.len()));
            fs::write(&file, source.replacen(old, new, 1))?;
            replacements.push([file, self.juju.join(target)]);
            Ok(())
        };
        let node = "internal/database/app/dqlite_other.go";
        replace(node, node, "return \"\"", "return \"127.0.0.1:17666\"")?;
        for worker in ["trace", "migrationflag", "secretsdrainworker"] {
            let [stub, real] = ["other", "linux"].map(|kind| format!("internal/worker/{worker}/manifold_{kind}.go"));
            replace(&stub, &real, "//go:build dqlite", "//go:build !dqlite")?;
        }
        Ok(replacements)
    }

    fn build(&self, package: &str, replacements: &[[PathBuf; 2]], output: &Path) -> Result<()> {
        self.go(&[OsStr::new("build"), OsStr::new("-o"), output.as_os_str()], package, replacements)
    }

    /// Go's `-overlay` refuses files of the module cache, so replacements are bind mounts that only Go sees.
    fn go(&self, command: &[impl AsRef<OsStr>], package: &str, replacements: &[[PathBuf; 2]]) -> Result<()> {
        let script = r#"while [ "$1" != go ]; do mount --bind "$1" "$2"; shift 2; done; exec "$@""#;
        let mut go = Command::new("unshare");
        go.current_dir(&self.directory).args(["--mount", "sh", "-ec", script, "sh"]).args(replacements.concat());
        if !replacements.is_empty() {
            // Go's index of the module cache would still describe the original files.
            go.env("GODEBUG", "goindex=0");
        }
        // The agent imports packages that the API servers do not. Juju's own go.mod fixes their versions.
        go.envs(GO_ENV).arg("go").args(command).arg("-mod=mod").args(GO_FLAGS).arg(package);
        tools::run(&mut go, "install util-linux")
    }
}
