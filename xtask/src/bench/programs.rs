//! Builds or installs the server and the clients.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::run::Server;
use crate::interop::{Cache, Release, peers, tools};
use crate::{lab, workspace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Client {
    /// In a task on the runtime that `#[tokio::main]` builds.
    Ours,
    /// On that runtime, but in `main` itself.
    OursInMain,
    OursOnOneThread,
    Bare,
    Go,
    JavaScript,
    Python,
}

impl Client {
    pub const OURS: [Self; 3] = [Self::Ours, Self::OursInMain, Self::OursOnOneThread];
    const OTHERS: [Self; 4] = [Self::Bare, Self::Go, Self::JavaScript, Self::Python];

    pub fn is_peer(self) -> bool {
        matches!(self, Self::Go | Self::JavaScript | Self::Python)
    }
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ours => "juju-api",
            Self::OursInMain => "juju-api, in main",
            Self::OursOnOneThread => "juju-api, current-thread",
            Self::Bare => "bare loop",
            Self::Go => "Go",
            Self::JavaScript => "js-libjuju",
            Self::Python => "python-libjuju",
        })
    }
}

#[derive(Debug)]
pub struct Programs {
    built: PathBuf,
    peers: Option<Peers>,
}

#[derive(Debug)]
struct Peers {
    go: PathBuf,
    python: PathBuf,
}

impl Programs {
    pub fn build(with_peers: bool) -> Result<Self> {
        let target = workspace().join("target");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(workspace()).args(["build", "--release", "--package=race", "--target-dir"]).arg(&target);
        tools::run(&mut cargo, "install Rust")?;
        Ok(Self { built: target.join("release"), peers: with_peers.then(Peers::install).transpose()? })
    }

    pub fn start_server(&self) -> Result<Server> {
        Server::start(Command::new(self.built.join("server")), self.built.join("server-ca.pem"))
    }

    /// Runs the whole jobs in the lab, which prints their table. Returns whether this library was first in each.
    pub fn run_jobs(&self) -> Result<bool> {
        let python = peers::python(&Cache::open()?)?;
        lab::run_command(Release::Juju3, vec![self.built.join("jobs").into(), python.into()])
    }

    pub fn clients(&self) -> impl Iterator<Item = Client> {
        Client::OURS.into_iter().chain(Client::OTHERS).filter(|client| self.peers.is_some() || !client.is_peer())
    }

    pub fn command(&self, client: Client) -> Result<Command> {
        let peers = || self.peers.as_ref().context("the peers were left out");
        let mut command = Command::new(match client {
            Client::Ours | Client::OursInMain | Client::OursOnOneThread => self.built.join("ours"),
            Client::Bare => self.built.join("bare"),
            Client::Go => peers()?.go.clone(),
            Client::JavaScript => "node".into(),
            Client::Python => peers()?.python.clone(),
        });
        match client {
            Client::OursInMain => command.env("RACE_RUNTIME", "main"),
            Client::OursOnOneThread => command.env("RACE_RUNTIME", "current-thread"),
            Client::JavaScript => command.arg(workspace().join("tests/interop/javascript/bench.mjs")),
            Client::Python => command.arg(workspace().join("tests/interop/python/bench.py")),
            _ => &mut command,
        };
        Ok(command)
    }
}

impl Peers {
    fn install() -> Result<Self> {
        let cache = Cache::open()?;
        peers::node_modules(&cache)?;
        Ok(Self { go: tools::go_client(&cache)?, python: peers::python(&cache)? })
    }
}
