//! Connecting with what the CLI's store, the environment or an `agent.conf` says.
//!
//! No test reads or changes the process's environment, and none opens a socket.

#[path = "../common/mod.rs"]
mod common;

mod agent;
mod bad_files;
mod choosing;
mod logins;
mod lookup;
mod support;
mod terraform;
