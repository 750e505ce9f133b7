//! What the facades need from a connection.

use std::fmt;
use std::sync::Arc;

use async_trait::async_trait;
use juju_api_transport::rt::Instant;
use juju_api_transport::{Deadline, Transport};

use super::{Extensions, Scope};
use crate::values::{Map, Version};
use crate::{Error, Result};

/// One socket, with what its login said.
pub struct Session {
    pub transport: Arc<dyn Transport>,
    /// The versions that the controller serves, by facade.
    pub facades: Map<Vec<u32>>,
    pub server_version: Option<Version>,
    /// Whether it is logged in to a model or to the controller alone.
    pub scope: Scope,
}

impl Session {
    pub fn versions_of(&self, facade: &str) -> &[u32] {
        self.facades.get(facade).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("server_version", &self.server_version).finish_non_exhaustive()
    }
}

/// A call that failed, on the link or by the controller's refusal of the whole call.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    pub session: &'a Arc<Session>,
    pub error: &'a Error,
    /// 1 for the first.
    pub number: u32,
    /// Whether another attempt could not apply a change twice.
    pub may_repeat: bool,
}

/// The sessions of one connection, one after another.
#[async_trait]
pub trait Sessions: Send + Sync + 'static {
    /// Returns the newest session, even if its socket has ended.
    fn latest(&self) -> Arc<Session>;

    /// Returns the extensions that apply to every client of this connection.
    fn extensions(&self) -> Extensions {
        Extensions::default()
    }

    /// The session to use, if there is one without waiting.
    fn live(&self) -> Option<Arc<Session>> {
        Some(self.latest())
    }

    /// Waits for a session, for a call that began at `_since`. Also returns what is left of its deadline.
    async fn wait(&self, deadline: Deadline, _since: Instant) -> Result<(Arc<Session>, Deadline)> {
        Ok((self.latest(), deadline))
    }

    /// Hears of a failure, and says whether to try again, after any pause that it wants.
    /// The answer counts only if the attempt `may_repeat`.
    async fn retry(&self, _attempt: Attempt<'_>) -> bool {
        false
    }
}

/// A connection that is one socket for good: a watcher's, or the login's own.
impl Sessions for Arc<Session> {
    fn latest(&self) -> Arc<Session> {
        self.clone()
    }
}
