//! Juju's Python and JavaScript clients, and the linters of the programs that are not Rust.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::cache::fingerprint;
use super::tools::{self, run};
use super::{Cache, Release, workspace};

const INSTALL_PYTHON: &str = "install Python 3.11 or later, with its venv module";
const INSTALL_NODE: &str = "install Node.js 20.19 or later, with npm";

fn folder(name: &str) -> PathBuf {
    workspace().join("tests/interop").join(name)
}

/// A Python interpreter that has python-libjuju.
pub fn python(cache: &Cache) -> Result<PathBuf> {
    virtual_environment(cache, "requirements.txt")
}

fn virtual_environment(cache: &Cache, requirements: &str) -> Result<PathBuf> {
    let requirements = folder("python").join(requirements);
    let name = format!("python-{}", fingerprint(std::slice::from_ref(&requirements))?);
    let environment = cache.installation(&name, |environment| {
        eprintln!("installing {}", requirements.display());
        run(Command::new("python3").args(["-m", "venv"]).arg(environment), INSTALL_PYTHON)?;
        let mut pip = Command::new(environment.join("bin/pip"));
        run(pip.args(["install", "--quiet", "--no-compile", "--requirement"]).arg(&requirements), INSTALL_PYTHON)
    })?;
    Ok(environment.join("bin/python"))
}

/// The `node_modules` that has js-libjuju. It is also linked into tests/interop/javascript, where Node.js looks.
pub fn node_modules(cache: &Cache) -> Result<PathBuf> {
    let manifests = ["package.json", "package-lock.json"];
    let name = format!("javascript-{}", fingerprint(&manifests.map(|file| folder("javascript").join(file)))?);
    let installation = cache.installation(&name, |installation| {
        eprintln!("installing js-libjuju");
        fs::create_dir(installation)?;
        for file in manifests {
            fs::copy(folder("javascript").join(file), installation.join(file))?;
        }
        let mut npm = Command::new("npm");
        npm.current_dir(installation).args(["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
        run(&mut npm, INSTALL_NODE)
    })?;
    let modules = installation.join("node_modules");
    link(&modules, &folder("javascript").join("node_modules"))?;
    Ok(modules)
}

/// Leaves a real folder alone: somebody ran npm there.
fn link(target: &Path, link: &Path) -> Result<()> {
    if link.is_dir() && !link.is_symlink() {
        return Ok(());
    }
    run(Command::new("ln").arg("-sfn").args([target, link]), "install coreutils")
}

/// Which languages to check.
#[derive(Debug, clap::Args)]
pub struct LintArgs {
    /// The default is all of them.
    languages: Vec<Language>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Language {
    Python,
    Javascript,
    Go,
}

pub fn lint(args: &LintArgs) -> Result<()> {
    let cache = Cache::open()?;
    let languages = if args.languages.is_empty() { Language::value_variants() } else { &args.languages };
    languages.iter().try_for_each(|language| match language {
        Language::Python => lint_python(&cache),
        Language::Javascript => lint_javascript(&cache),
        Language::Go => lint_go(),
    })
}

fn lint_python(cache: &Cache) -> Result<()> {
    let (linters, client) = (virtual_environment(cache, "linters.txt")?, python(cache)?);
    let module = |args: &[&str]| {
        let mut command = Command::new(&linters);
        command.current_dir(folder("python")).arg("-m").args(args);
        command
    };
    run(&mut module(&["ruff", "format", "--no-cache", "--check"]), INSTALL_PYTHON)?;
    run(&mut module(&["ruff", "check", "--no-cache"]), INSTALL_PYTHON)?;
    run(module(&["mypy", "--cache-dir=/dev/null", ".", "--python-executable"]).arg(client), INSTALL_PYTHON)
}

fn lint_javascript(cache: &Cache) -> Result<()> {
    let eslint = node_modules(cache)?.join("eslint/bin/eslint.js");
    run(Command::new("node").current_dir(folder("javascript")).arg(eslint).arg("--max-warnings=0"), INSTALL_NODE)
}

fn lint_go() -> Result<()> {
    let modules: Vec<_> = Release::value_variants().iter().map(|release| release.module()).collect();
    let gofmt =
        Command::new("gofmt").arg("-l").args([folder("shared"), workspace().join("tests/lab")]).args(&modules).output();
    let gofmt = gofmt.context("cannot run `gofmt`: install Go")?;
    let complaints = [gofmt.stdout, gofmt.stderr].concat();
    ensure!(complaints.is_empty(), "run `gofmt -w` on:\n{}", String::from_utf8_lossy(&complaints));
    [folder("shared")].iter().chain(&modules).try_for_each(|module| tools::vet(module))
}
