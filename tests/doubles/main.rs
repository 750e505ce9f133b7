//! The typed mock, and recording and replay. No test opens a socket.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod mock;
mod recording;
mod replaying;
mod support;
