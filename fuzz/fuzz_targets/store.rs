//! The CLI's store. The input is three of its files and an `agent.conf`, with a zero byte between them.
#![no_main]

use std::fs;

use juju_api::{Config, Store};

const FILES: [&str; 4] = ["controllers.yaml", "accounts.yaml", "models.yaml", "agent.conf"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let directory = tempfile::tempdir().unwrap();
    for (name, content) in FILES.iter().zip(bytes.split(|&byte| byte == 0)) {
        fs::write(directory.path().join(name), content).unwrap();
    }
    let _ = Store::at(directory.path()).current_model();
    let _ = Config::from_agent_conf(directory.path().join("agent.conf"));
});
