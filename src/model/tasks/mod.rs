//! Actions and commands: starting them, following them and reading what they gave.

mod options;
mod outcome;
mod start;
mod task;

pub use self::options::{Action, Exec};
pub use self::outcome::{TaskOutcome, TaskProgress};
pub use self::task::{Operation, Task};
