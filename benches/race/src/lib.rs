//! What the programs of `cargo xtask bench` share. `xtask/src/bench/run.rs` describes their protocol.

pub mod delay;
pub mod payloads;

use std::fmt::Display;
use std::{env, fs, io};

use anyhow::{Result, bail};

/// How many calls the `pipeline` workload keeps in flight.
pub const IN_FLIGHT: u64 = 64;

/// A client's command line.
#[derive(Debug)]
pub struct Job {
    /// The server's `host:port`.
    pub address: String,
    /// Its certificate authority, as PEM.
    pub ca_cert: String,
    /// The model's UUID, which chooses the payloads.
    pub model: String,
    /// What to do.
    pub workload: String,
    /// How many calls to make before the measured ones.
    pub warm_up: u64,
    /// How many calls to measure.
    pub calls: u64,
}

impl Job {
    /// Reads the command line.
    pub fn from_args() -> Result<Self> {
        let Ok([address, ca_file, model, workload, warm_up, calls]) =
            <[String; 6]>::try_from(env::args().skip(1).collect::<Vec<_>>())
        else {
            bail!("expected ADDRESS CA_FILE MODEL WORKLOAD WARM_UP CALLS; run this with `cargo xtask bench`");
        };
        let ca_cert = fs::read_to_string(ca_file)?;
        Ok(Self { address, ca_cert, model, workload, warm_up: warm_up.parse()?, calls: calls.parse()? })
    }
}

/// Reports a stage's result, and stands still while the harness reads this process's clocks.
pub fn mark(result: impl Display) -> Result<()> {
    println!("{result}");
    io::stdin().read_line(&mut String::new())?;
    Ok(())
}
