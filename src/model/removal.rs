//! The options of every removal, and the wait until something is gone.

use std::fmt::Display;
use std::time::Duration;

use juju_api_transport::rt::timeout;

use crate::connection::Connection;
use crate::error::invalid;
use crate::retry::{Poll, poll};
use crate::{Error, ErrorKind, Result};

/// How to remove something.
///
/// By default the removal is only started, no step of it is skipped, and no storage is destroyed.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Remove {
    pub(crate) force: bool,
    /// How long a forced removal gives each step, if not Juju's default.
    pub(crate) max_wait: Option<Duration>,
    /// Whether to destroy storage or release it, if the caller said.
    pub(crate) destroy_storage: Option<bool>,
    pub(crate) wait: Option<Duration>,
}

impl Remove {
    /// Returns the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Continues past failed hooks and agents that do not answer, as the CLI's `--force` does.
    ///
    /// Juju 2 and 3 first give each step a minute. Juju 4 does not wait, so hooks may be skipped.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }

    /// Forces the removal and gives no step any time, as the CLI's `--force --no-wait` does.
    pub fn force_now(mut self) -> Self {
        self.max_wait = Some(Duration::ZERO);
        self.force()
    }

    /// Destroys the storage that is attached, with its data.
    ///
    /// Storage that is part of a machine, such as the pool `rootfs`, goes with its unit in any case.
    pub fn destroy_storage(mut self) -> Self {
        self.destroy_storage = Some(true);
        self
    }

    /// Keeps storage. A model that has some can only be destroyed with this or `destroy_storage`.
    pub fn release_storage(mut self) -> Self {
        self.destroy_storage = Some(false);
        self
    }

    /// Returns only when the thing is gone and its name is free. A lost connection is waited out.
    ///
    /// Before Juju 4, a user who is no superuser loses sight of a model a moment before its name is free.
    ///
    /// After `timeout` the error is of kind [`Timeout`](ErrorKind::Timeout), and the removal goes on.
    pub fn wait(mut self, timeout: Duration) -> Self {
        self.wait = Some(timeout);
        self
    }

    /// Refuses `destroy_storage` for something that has none.
    pub(crate) fn refuse_storage(&self, what: &str) -> Result<()> {
        refuse_if(self.destroy_storage == Some(true), what, "destroy_storage")
    }

    pub(crate) fn refuse_force(&self, what: &str) -> Result<()> {
        refuse_if(self.force, what, "force")
    }

    pub(crate) fn refuse_wait(&self, what: &str) -> Result<()> {
        refuse_if(self.wait.is_some(), what, "wait")
    }

    /// If the caller asked to wait, calls `remains` until it returns `None`. Until then it describes what is left.
    pub(crate) async fn until_gone<F>(
        &self,
        connection: &Connection,
        what: impl Display,
        remains: impl Fn() -> F + Send,
    ) -> Result<()>
    where
        F: Future<Output = Result<Option<String>>> + Send,
    {
        let Some(limit) = self.wait else { return Ok(()) };
        let mut removal = Removal { remains, last_seen: "the controller has not answered".to_owned() };
        let outcome = timeout(limit, poll(connection, &mut removal)).await.unwrap_or_else(|_| {
            Err(Error::msg(ErrorKind::Timeout, format!("{what} is not gone after {limit:?}: {}", removal.last_seen)))
        });
        outcome.map_err(|error| error.with_applied(true))
    }
}

fn refuse_if(is_set: bool, what: &str, option: &str) -> Result<()> {
    if is_set { Err(invalid(format!("removing {what} has no `{option}`; leave that option out"))) } else { Ok(()) }
}

struct Removal<R> {
    remains: R,
    last_seen: String,
}

impl<R: Fn() -> F + Send, F: Future<Output = Result<Option<String>>> + Send> Poll for Removal<R> {
    type Output = ();

    async fn read(&mut self) -> Result<Option<()>> {
        let Some(left) = (self.remains)().await? else { return Ok(Some(())) };
        self.last_seen = left;
        Ok(None)
    }

    fn failed(&mut self, error: Error) {
        self.last_seen = error.to_string();
    }
}
