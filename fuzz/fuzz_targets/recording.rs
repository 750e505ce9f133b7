//! A recording's file, and a replay of whatever opens.
#![no_main]

use juju_api::{Connection, Reconnect};
use juju_api_testing::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(replay) = Replay::open(&file) else { return };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
    let _ = runtime.block_on(async {
        Connection::connect(replay.config().reconnect(Reconnect::never())).await?.pinger()?.ping().await
    });
    let _ = replay.verify();
});
