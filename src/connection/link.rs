use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use async_trait::async_trait;
use juju_api_facades::__private::{Attempt, Extensions, Session, Sessions};
use juju_api_transport::rt::{AbortOnDrop, Instant, timeout};
use juju_api_transport::{Deadline, Transport, TransportError, TransportErrorKind};
use tokio::sync::SetOnce;

use super::ConnectionState;
use super::state::Status;
use crate::connection::auth::{Identity, LoggedIn};
use crate::connection::{Reconnect, errors};
use crate::tags::ModelTag;
use crate::{Error, Result};

/// A call that itself brings the controller down must not do so forever.
const MAX_ATTEMPTS: u32 = 8;

/// What every handle of one connection shares. Dropping it ends the supervisor, and so the socket.
pub(super) struct Link {
    pub identity: Arc<Identity>,
    pub model: Option<ModelTag>,
    pub policy: Reconnect,
    pub status: Status,
    pub supervisor: AbortOnDrop,
    /// Sockets that were replaced while still open, which their calls and watchers may yet hold.
    pub retired: Mutex<Vec<Weak<dyn Transport>>>,
    /// Set by `close`, and not by dropping: a log's stream may outlive the handles.
    pub closing: Arc<SetOnce<()>>,
}

impl Link {
    pub fn latest_login(&self) -> Arc<LoggedIn> {
        self.status.latest_login()
    }

    pub async fn close(&self) {
        let _ = self.closing.set(());
        self.status.close();
        self.supervisor.abort();
        let retired = std::mem::take(&mut *self.retired.lock().unwrap_or_else(PoisonError::into_inner));
        let sockets = retired.iter().filter_map(Weak::upgrade).chain([self.latest().transport.clone()]);
        futures_util::future::join_all(sockets.map(|socket| async move { socket.close().await })).await;
    }

    /// The login in use, after any reconnection that it takes.
    pub async fn login(&self, deadline: Deadline, since: Instant) -> Result<Arc<LoggedIn>> {
        if self.reconnects() {
            self.status.revive();
        }
        let limit = self.limit(deadline);
        let Ok(settled) = timeout(limit.saturating_sub(since.elapsed()), self.status.settled()).await else {
            let mut message = format!("not reconnected within {limit:?}");
            if let ConnectionState::Reconnecting { cause, .. } = self.status.state() {
                message += &format!(": {cause}");
            }
            return Err(errors::timeout(message));
        };
        settled.map_err(errors::before_sending)
    }

    fn limit(&self, deadline: Deadline) -> Duration {
        match deadline {
            Deadline::After(limit) => limit,
            Deadline::Never => Duration::MAX,
            _ => self.identity.config.target.call_timeout,
        }
    }

    pub fn reconnects(&self) -> bool {
        !self.policy.is_never()
    }

    /// Stops using a session, and lets the calls on it finish.
    pub fn retire(&self, session: &Arc<Session>, cause: &Error) {
        if self.status.lose(session, cause, self.reconnects()) {
            let mut retired = self.retired.lock().unwrap_or_else(PoisonError::into_inner);
            retired.retain(|socket| socket.strong_count() > 0);
            retired.push(Arc::downgrade(&session.transport));
        }
    }
}

#[async_trait]
impl Sessions for Link {
    fn latest(&self) -> Arc<Session> {
        self.latest_login().session.clone()
    }

    fn extensions(&self) -> Extensions {
        self.identity.config.extensions.clone()
    }

    fn live(&self) -> Option<Arc<Session>> {
        self.status.live()
    }

    async fn wait(&self, deadline: Deadline, since: Instant) -> Result<(Arc<Session>, Deadline)> {
        let session = self.login(deadline, since).await?.session.clone();
        let time_left = match deadline {
            Deadline::Never => Deadline::Never,
            _ => Deadline::After(self.limit(deadline).saturating_sub(since.elapsed())),
        };
        Ok((session, time_left))
    }

    async fn retry(&self, attempt: Attempt<'_>) -> bool {
        if errors::is_restriction(attempt.error) && self.reconnects() {
            self.retire(attempt.session, attempt.error);
        }
        if !attempt.error.downcast_ref().is_some_and(is_socket_lost) {
            return false;
        }
        self.retire(attempt.session, attempt.error);
        self.reconnects() && attempt.number < MAX_ATTEMPTS
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.status.close();
    }
}

/// Whether the socket failed, and not just the call.
fn is_socket_lost(error: &TransportError) -> bool {
    match error.kind() {
        TransportErrorKind::Disconnected => true,
        // Either may cost one call or the socket. A socket that turns requests away has ended.
        TransportErrorKind::Protocol | TransportErrorKind::TooLarge => !error.may_have_been_sent(),
        _ => false,
    }
}
