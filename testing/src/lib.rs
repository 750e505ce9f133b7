//! A fake Juju controller and test doubles.

mod double;
mod mock;
mod replay;
pub mod server;

pub use mock::{Mock, Received};
pub use replay::{Recorder, Replay};
