//! Tests for programs that use `juju-api`, with no cloud and no Juju.
//!
//! | To test | Use |
//! |---|---|
//! | code that deploys, configures, waits or watches | [`FakeController`], with [`FakeModel`] and [`FakeCharm`] to play the charms |
//! | lost connections, slow nodes and failed calls | [`FakeController::server`], and the faults in [`server`] |
//! | the exact calls that are made, or a facade that the fake lacks | [`Mock`] |
//! | what a real controller once answered | [`Recorder`], then [`Replay`] |
//! | a tool in another language | the program `fake-juju` |
//!
//! Each gives your code an ordinary [`Config`](juju_api::Config). With tokio's clock paused, waits take no real time:
//!
//! ```
//! use juju_api::{Model, Wait};
//! use juju_api_testing::FakeController;
//!
//! #[tokio::main(flavor = "current_thread", start_paused = true)]
//! async fn main() -> juju_api::Result<()> {
//!     let fake = FakeController::in_memory();
//!     let model = Model::connect(fake.add_model("shop")?.config()).await?;
//!
//!     model.deploy("postgresql").await?;
//!     let status = model.wait(Wait::all_active()).await?;
//!     assert_eq!(status.units().count(), 1);
//!     Ok(())
//! }
//! ```

mod deadline;
mod double;
mod fake;
mod mock;
mod replay;
pub mod server;
mod sync;

pub use fake::{ActionScript, FakeCharm, FakeController, FakeControllerBuilder, FakeModel, LogLine, Release};
pub use mock::{Mock, Received};
pub use replay::{Recorder, Replay};
