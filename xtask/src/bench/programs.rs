//! Builds or installs the server and the clients.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::run::Server;
use crate::interop::{Cache, peers, tools};
use crate::workspace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Client {
    Ours,
    OursThreaded,
    Bare,
    Go,
    JavaScript,
    Python,
}

impl Client {
    const ALL: [Self; 6] = [Self::Ours, Self::OursThreaded, Self::Bare, Self::Go, Self::JavaScript, Self::Python];

    pub fn is_peer(self) -> bool {
        matches!(self, Self::Go | Self::JavaScript | Self::Python)
    }
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ours => "juju-api",
            Self::OursThreaded => "juju-api, multi-thread",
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

    pub fn clients(&self) -> impl Iterator<Item = Client> {
        Client::ALL.into_iter().filter(|client| self.peers.is_some() || !client.is_peer())
    }

    pub fn command(&self, client: Client) -> Result<Command> {
        let peers = || self.peers.as_ref().context("the peers were left out");
        let mut command = Command::new(match client {
            Client::Ours | Client::OursThreaded => self.built.join("ours"),
            Client::Bare => self.built.join("bare"),
            Client::Go => peers()?.go.clone(),
            Client::JavaScript => "node".into(),
            Client::Python => peers()?.python.clone(),
        });
        match client {
            Client::OursThreaded => command.env("RACE_THREADED", "1"),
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
