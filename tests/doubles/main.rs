//! The typed mock, and recording and replay. No test opens a socket.

mod files;
mod mock;
mod recording;
mod replaying;
mod support;
