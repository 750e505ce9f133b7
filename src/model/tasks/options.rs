//! What to run, and how to wait for it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::TaskProgress;
use crate::Result;
use crate::compat::Release;
use crate::error::{invalid, unsupported};
use crate::options::Values;
use crate::types::{ActionRequest, RunParams, Value};

/// How long an agent has, after a command's time is up, to say that it killed it.
const TIME_TO_REPORT: Duration = Duration::from_secs(10);

/// One of a charm's actions, for [`Unit::run`](crate::Unit::run). A name alone is enough.
///
/// `Debug` does not show the parameters.
#[derive(Clone, Debug)]
#[must_use]
pub struct Action {
    name: String,
    parameters: Values,
    pub(super) waiting: Waiting,
}

impl Action {
    /// The action with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), parameters: Values::default(), waiting: Waiting::default() }
    }

    /// Sets one parameter, to anything that serializes as JSON. The controller checks it against the charm's schema.
    pub fn param(mut self, key: impl AsRef<str>, value: impl Serialize) -> Self {
        self.parameters.insert(key.as_ref(), value);
        self
    }

    /// Stops waiting after this long, and leaves the action to run. The default is no limit.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.waiting.timeout = Some(timeout);
        self
    }

    /// Returns the outcome of an action that failed or was cancelled, instead of an error.
    pub fn allow_failure(mut self) -> Self {
        self.waiting.allows_failure = true;
        self
    }

    /// Calls this, while waiting, with each change of status and each line that the charm logs.
    pub fn on_progress(mut self, observer: impl Fn(&TaskProgress) + Send + Sync + 'static) -> Self {
        self.waiting.observer = Some(Arc::new(observer));
        self
    }

    pub(super) fn request(&self, release: &Release) -> Result<ActionRequest> {
        let name = self.name.as_str();
        let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
        if name.is_empty() || !name.chars().all(is_allowed) || name.starts_with('-') || name.ends_with('-') {
            let rule = "use lower-case letters and digits, with hyphens between them";
            return Err(invalid(format!("invalid action name {name:?}: {rule}")));
        }
        let parameters = self.parameters.check()?;
        let is_nested = |value: &Value| matches!(value, Value::Array(_) | Value::Object(_) | Value::Null);
        if let Some((key, _)) =
            parameters.iter().find(|(_, value)| is_nested(value) && !release.keeps_nested_parameters())
        {
            return Err(unsupported(format!(
                "Juju 4 would garble the parameter {key:?}: it passes only strings, numbers and booleans to a charm"
            )));
        }
        Ok(ActionRequest::default().with_name(name).with_parameters(parameters))
    }
}

impl<T: Into<String>> From<T> for Action {
    fn from(name: T) -> Self {
        Self::new(name)
    }
}

/// A shell command, for [`Unit::exec`](crate::Unit::exec). The command alone is enough.
///
/// `Debug` does not show the command, which may hold a password.
#[derive(Clone)]
#[must_use]
pub struct Exec {
    pub(super) params: RunParams,
    pub(super) is_for_operator: bool,
    pub(super) waiting: Waiting,
}

impl Exec {
    /// A command for the shell. On a unit it runs in the charm's context, so it can use the hook tools.
    pub fn new(command: impl Into<String>) -> Self {
        Self {
            params: RunParams::default().with_commands(command.into()),
            is_for_operator: false,
            waiting: Waiting { is_command: true, ..Waiting::default() },
        }
    }

    /// Has the agent kill the command after this long, and stops waiting 10 seconds later. The default is no limit.
    ///
    /// A command that is still queued by then is cancelled. If it cannot be, the error says that it may still run.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        // To Juju, zero is no limit, and a duration has 63 bits.
        self.params.timeout = timeout.clamp(Duration::from_nanos(1), Duration::from_nanos(u64::MAX >> 1));
        self.waiting.timeout = Some(timeout.saturating_add(TIME_TO_REPORT));
        self
    }

    /// Runs it at once, and does not wait for the machine's hooks and other commands. It needs Juju 3.
    pub fn parallel(mut self) -> Self {
        self.params.parallel = Some(true);
        self
    }

    /// Runs it beside the machine's hooks, but one at a time with the commands of the same group. It needs Juju 3.
    pub fn execution_group(mut self, group: impl Into<String>) -> Self {
        self.params.execution_group = Some(group.into().into());
        self.parallel()
    }

    /// Runs it in the operator of a pod-spec charm on Kubernetes, and not in the workload. Juju 4 has no such charms.
    pub fn operator(mut self) -> Self {
        self.is_for_operator = true;
        self
    }

    /// Returns the outcome of a command that failed or has an exit code other than 0, instead of an error.
    pub fn allow_failure(mut self) -> Self {
        self.waiting.allows_failure = true;
        self
    }

    /// Calls this, while waiting, with each change of status. Output comes only at the end.
    pub fn on_progress(mut self, observer: impl Fn(&TaskProgress) + Send + Sync + 'static) -> Self {
        self.waiting.observer = Some(Arc::new(observer));
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.params.commands.trim().is_empty() { Err(invalid("the command is empty")) } else { Ok(()) }
    }
}

impl<T: Into<String>> From<T> for Exec {
    fn from(command: T) -> Self {
        Self::new(command)
    }
}

impl fmt::Debug for Exec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exec")
            .field("parallel", &self.params.parallel)
            .field("execution_group", &self.params.execution_group)
            .field("waiting", &self.waiting)
            .finish_non_exhaustive()
    }
}

type Observer = Arc<dyn Fn(&TaskProgress) + Send + Sync>;

#[derive(Clone, Default)]
pub(super) struct Waiting {
    pub timeout: Option<Duration>,
    pub allows_failure: bool,
    /// A command that is still queued at its timeout is cancelled. An action is left alone.
    pub is_command: bool,
    pub observer: Option<Observer>,
}

impl fmt::Debug for Waiting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Waiting")
            .field("timeout", &self.timeout)
            .field("allows_failure", &self.allows_failure)
            .finish_non_exhaustive()
    }
}
