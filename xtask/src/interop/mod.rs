//! `cargo xtask interop`: Juju's own API servers as the judge.

/// What to run.
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!("there are no servers to run")
}
