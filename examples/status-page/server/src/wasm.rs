//! Builds a package for the browser.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn target_directory() -> Result<PathBuf> {
    Ok(env::current_exe()?.ancestors().nth(2).context("run this with `cargo status-page`")?.to_owned())
}

/// Returns where [`build`] puts a package's `.wasm` and `.js`.
pub fn directory(package: &str) -> Result<PathBuf> {
    Ok(target_directory()?.join("pages").join(package))
}

pub fn build(package: &str) -> Result<PathBuf> {
    // Rust may have been installed without rustup. Cargo says so below if the target is missing.
    let _ = Command::new("rustup").args(["--quiet", "target", "add", TARGET]).output();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--profile=web", "--target", TARGET]);
    let status = cargo.args(["--package", package, "--target-dir"]).arg(target_directory()?).status()?;
    ensure!(status.success(), "cannot build {package}; it needs `rustup target add {TARGET}`");

    let module = target_directory()?.join(TARGET).join("web").join(package.replace('-', "_")).with_extension("wasm");
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.generate(directory(package)?)?;
    directory(package)
}
