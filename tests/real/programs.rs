//! Running other programs.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::server::server;

/// Gives what the program printed, if it succeeded.
pub fn run(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs Juju's own command on this store.
pub fn juju(store: &Path, args: &[&str], input: &str) -> String {
    let variables = [("JUJU_DATA", store), ("HOME", store), ("TMPDIR", store)];
    run(Command::new(server().cli()).args(args).env_clear().envs(variables), input)
}
