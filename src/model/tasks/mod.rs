//! Actions and commands: starting them, following them and reading their results.
//!
//! An [`Action`] or an [`Exec`] says what to run. Each unit or machine that runs it has a [`Task`], which ends with a
//! [`TaskOutcome`]. An [`Operation`] is the tasks of one request.
//!
//! ```no_run
//! use juju_api::model::tasks::Action;
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let backup = model.unit("postgresql/leader")?.run(Action::new("create-backup").param("type", "full")).await?;
//! println!("{:?}", backup.results().get("backup-status"));
//! # Ok(()) }
//! ```

mod list;
mod options;
mod outcome;
mod start;
mod task;

pub use self::list::OperationFilter;
pub use self::options::{Action, Exec};
pub use self::outcome::{TaskOutcome, TaskProgress};
pub(super) use self::task::has_ended;
pub use self::task::{Operation, Task};
