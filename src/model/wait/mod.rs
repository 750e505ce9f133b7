//! Waiting until a model is in a given state.
//!
//! A [`Wait`] says what to wait for and for how long, and a [`Goal`] what it needs of one application. A wait that times
//! out says what was not ready, in a [`WaitProgress`].
//!
//! ```no_run
//! use juju_api::model::wait::{Goal, Wait};
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let goals = [Goal::new("postgresql").units(3), Goal::new("pgbouncer").status("blocked")];
//! model.wait(Wait::goals(goals).fail_on_error()).await?;
//! # Ok(()) }
//! ```

mod evidence;
mod expected;
mod follow;
mod goal;
mod layout;
mod progress;
mod rounds;
mod stamps;
mod verdict;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use self::goal::Goal;
pub use self::progress::{Unready, WaitProgress};
use crate::Result;
use crate::error::invalid;
use crate::names::EntityName;
use crate::types::{FullStatus, Text};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);
const DEFAULT_QUIET: Duration = Duration::from_secs(5);
const DEFAULT_POLL: Duration = Duration::from_secs(1);

type Condition = Arc<dyn Fn(&FullStatus) -> bool + Send + Sync>;
type Observer = Arc<dyn Fn(&WaitProgress) + Send + Sync>;

/// What [`Model::wait`](crate::Model::wait) waits for, and for how long.
///
/// ```no_run
/// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
/// use juju_api::Wait;
///
/// model.wait(Wait::active(["postgresql", "pgbouncer"]).fail_on_error()).await?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Wait {
    subject: Subject,
    conditions: Vec<(Text, Condition)>,
    timeout: Duration,
    quiet: Option<Duration>,
    poll: Duration,
    fails_on_error: bool,
    fails_on_blocked: bool,
    observer: Option<Observer>,
}

#[derive(Clone, Debug)]
enum Subject {
    Goals(Vec<Goal>),
    EveryApplication,
    Gone(Vec<Text>),
    ConditionsOnly,
}

impl Wait {
    /// Waits until each of these applications has units, and all of them are active and idle. [`Goal`] has the exact rule.
    pub fn active(applications: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::goals(applications.into_iter().map(Goal::new))
    }

    /// Waits until the model has units, and all of them are active and idle. An application may have none.
    pub fn all_active() -> Self {
        Self::new(Subject::EveryApplication)
    }

    /// Waits until each of these applications has units, and all of them are idle, with any workload status but `error`.
    pub fn idle(applications: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::goals(applications.into_iter().map(|name| Goal::new(name).any_status()))
    }

    /// Waits until every unit of these applications is idle on its application's charm, in any status but `error`.
    ///
    /// Juju 4.1-beta2 does not show which charm a unit runs. There this follows only a refresh that was made through the
    /// same [`Model`](crate::Model), and needs a longer [`quiet_for`](Self::quiet_for) for any other.
    pub fn refreshed(applications: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::idle(applications)
    }

    /// Waits until each application has its own status and number of units.
    pub fn goals(goals: impl IntoIterator<Item = Goal>) -> Self {
        Self::new(Subject::Goals(goals.into_iter().collect()))
    }

    /// Waits until none of these applications, consumed offers, units and machines is left: `db`, `db/0`, `3`, `3/lxd/0`.
    pub fn gone(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::new(Subject::Gone(names.into_iter().map(|name| name.as_ref().into()).collect()))
    }

    /// Waits until your own condition holds. Progress and errors call it by its description.
    pub fn until(
        description: impl Into<Text>,
        condition: impl Fn(&FullStatus) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::new(Subject::ConditionsOnly).and_until(description, condition)
    }

    fn new(subject: Subject) -> Self {
        Self {
            subject,
            conditions: Vec::new(),
            timeout: DEFAULT_TIMEOUT,
            quiet: None,
            poll: DEFAULT_POLL,
            fails_on_error: false,
            fails_on_blocked: false,
            observer: None,
        }
    }

    /// Adds a condition of your own, which must hold at the same time as the rest.
    pub fn and_until(
        mut self,
        description: impl Into<Text>,
        condition: impl Fn(&FullStatus) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.conditions.push((description.into(), Arc::new(condition)));
        self
    }

    /// Gives up after this long. The default is 10 minutes, and [`Duration::MAX`] means never.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Sets how long everything must stay ready, since a unit looks idle between two hooks.
    ///
    /// The default is 5 seconds, or half the timeout if that is less. For [`gone`](Self::gone) and
    /// [`until`](Self::until) it is zero. Unless you set it, it is skipped when no hook can follow those that were seen.
    pub fn quiet_for(mut self, period: Duration) -> Self {
        self.quiet = Some(period);
        self
    }

    /// Sets the pause between two reads of the status. The default is one second.
    pub fn poll_every(mut self, pause: Duration) -> Self {
        self.poll = pause;
        self
    }

    /// Fails at once if an application, unit or machine that the wait covers is in error.
    ///
    /// Without this the wait goes on, since Juju retries a failed hook by itself.
    pub fn fail_on_error(mut self) -> Self {
        self.fails_on_error = true;
        self
    }

    /// Fails if an application or unit that the wait covers is blocked, unless that is its goal.
    ///
    /// It fails at once, or as soon as the units have handled the changes that might unblock them.
    pub fn fail_on_blocked(mut self) -> Self {
        self.fails_on_blocked = true;
        self
    }

    /// Calls `observer` after each read of the status, and after each read that failed.
    pub fn on_progress(mut self, observer: impl Fn(&WaitProgress) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }

    /// Returns whether the wait needs units of this application to be ready.
    fn covers(&self, application: &str) -> bool {
        match &self.subject {
            Subject::Goals(goals) => goals.iter().any(|goal| goal.application == application),
            Subject::EveryApplication => true,
            Subject::Gone(_) | Subject::ConditionsOnly => false,
        }
    }

    fn quiet_period(&self) -> Duration {
        self.quiet.unwrap_or(match self.subject {
            Subject::Goals(_) | Subject::EveryApplication => DEFAULT_QUIET.min(self.timeout / 2),
            Subject::Gone(_) | Subject::ConditionsOnly => Duration::ZERO,
        })
    }

    fn check(&self) -> Result<()> {
        let (quiet, timeout) = (self.quiet_period(), self.timeout);
        if quiet >= timeout {
            return Err(invalid(format!("a timeout of {timeout:?} leaves no time for a quiet period of {quiet:?}")));
        }
        if self.poll.is_zero() {
            return Err(invalid("`Wait::poll_every` needs a pause that is longer than zero"));
        }
        match &self.subject {
            Subject::Goals(goals) if goals.is_empty() => {
                Err(invalid("the wait names no application; `Wait::all_active` covers them all"))
            }
            Subject::Goals(goals) => goals.iter().try_for_each(Goal::check),
            Subject::Gone(names) if names.is_empty() => Err(invalid("the wait names nothing that is to go")),
            Subject::Gone(names) => names.iter().try_for_each(|name| check_name(name)),
            Subject::EveryApplication | Subject::ConditionsOnly => Ok(()),
        }
    }
}

/// A name that nothing can have would count as gone at once.
fn check_name(name: &str) -> Result<()> {
    match EntityName::parse(name)? {
        EntityName::Leader(_) => Err(invalid(format!("{name} passes to another unit; name the unit itself"))),
        _ => Ok(()),
    }
}

impl fmt::Debug for Wait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let conditions: Vec<_> = self.conditions.iter().map(|(description, _)| description).collect();
        f.debug_struct("Wait")
            .field("subject", &self.subject)
            .field("conditions", &conditions)
            .field("timeout", &self.timeout)
            .field("quiet_for", &self.quiet_period())
            .finish_non_exhaustive()
    }
}
