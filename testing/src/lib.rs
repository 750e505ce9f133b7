//! A fake Juju controller and test doubles.

mod double;
mod fake;
mod mock;
mod replay;
pub mod server;
mod sync;

pub use fake::{ActionScript, FakeCharm, FakeController, FakeControllerBuilder, FakeModel, LogLine, Release};
pub use mock::{Mock, Received};
pub use replay::{Recorder, Replay};
