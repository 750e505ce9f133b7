//! The task that replaces a connection's socket when it is lost.

use std::sync::Arc;
use std::time::Duration;

use juju_api_transport::Target;
use juju_api_transport::rt::{AbortOnDrop, Instant, sleep};

use super::ConnectionState;
use super::link::Link;
use super::state::Status;
use crate::connection::auth::{self, Identity, LoggedIn};
use crate::connection::{Reconnect, errors};
use crate::retry::is_worth_another_login;
use crate::tags::ModelTag;
use crate::{Error, ErrorKind, Result};

/// A socket that is lost sooner than this is replaced after a pause, so that a controller that
/// accepts logins and then drops them is not hammered.
const STEADY_AFTER: Duration = Duration::from_secs(5);
const MAX_FLAP_DOUBLINGS: u32 = 4;

/// Makes the first login, and leaves a task to make the rest.
pub(super) async fn start(
    identity: Arc<Identity>,
    home: Target,
    model: Option<ModelTag>,
    policy: Reconnect,
) -> Result<Link> {
    let mut route = Route { identity: identity.clone(), home, model: model.clone(), policy };
    // A mistyped address should fail now, and not after minutes of trying.
    let is_daemon = policy.is_forever();
    let is_worth_retrying = |error: &Error| {
        let is_mistake = matches!(error.kind(), ErrorKind::Certificate | ErrorKind::InvalidConfig);
        let is_busy = error.kind() == ErrorKind::Refused && error.is_transient();
        is_busy || (is_daemon && is_worth_another_login(error) && !is_mistake)
    };
    let login = route.keep_trying(is_worth_retrying, |_, _| {}).await;
    let status = Status::new(login.map_err(errors::before_sending)?);
    let supervisor = AbortOnDrop::spawn(supervise(route, CloseOnDrop(status.clone())));
    Ok(Link { identity, model, policy, status, supervisor, retired: Default::default(), closing: Arc::default() })
}

/// Tells waiting calls if the task ends, as when its runtime shuts down or a callback panics.
struct CloseOnDrop(Status);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.abandon();
    }
}

async fn supervise(mut route: Route, guard: CloseOnDrop) {
    let status = &guard.0;
    let policy = route.policy;
    let mut flaps = 0;
    loop {
        let since = Instant::now();
        if let Some(session) = status.live() {
            tokio::select! {
                reason = session.transport.closed() => {
                    status.lose(&session, &reason.into(), !policy.is_never());
                }
                () = status.until(|state| !state.is_connected()) => {}
            }
        }
        status.until(|state| matches!(state, ConnectionState::Reconnecting { .. })).await;
        if since.elapsed() >= STEADY_AFTER {
            flaps = 0;
        }
        if flaps > 0 {
            sleep(policy.pause(flaps)).await;
        }
        flaps = MAX_FLAP_DOUBLINGS.min(flaps + 1);
        match route.keep_trying(is_worth_another_login, |attempt, cause| status.retrying(attempt, cause)).await {
            Ok(login) => {
                tracing::info!(address = login.address, "reconnected");
                status.connected(login);
            }
            Err(error) => {
                tracing::warn!(%error, "gave up reconnecting");
                status.give_up(error.context("cannot reconnect"));
            }
        }
    }
}

/// Everything needed to log in once more.
struct Route {
    identity: Arc<Identity>,
    home: Target,
    model: Option<ModelTag>,
    policy: Reconnect,
}

impl Route {
    /// Logs in, pausing between attempts. Giving up reports the last attempt's own error.
    async fn keep_trying(
        &mut self,
        is_worth_retrying: impl Fn(&Error) -> bool,
        announce: impl Fn(u32, Error),
    ) -> Result<LoggedIn> {
        let policy = self.policy;
        let started = Instant::now();
        let mut failures = 0u32;
        loop {
            // Boxed, or an idle connection would hold the memory for a whole login.
            let error = match Box::pin(auth::log_in(&self.identity, &mut self.home, self.model.as_ref())).await {
                Ok(login) => return Ok(login),
                Err(error) => error,
            };
            failures = failures.saturating_add(1);
            let pause = policy.pause(failures);
            if !is_worth_retrying(&error) || !policy.allows(started.elapsed().saturating_add(pause)) {
                return Err(error);
            }
            tracing::debug!(%error, ?pause, "login failed; will try again");
            announce(failures.saturating_add(1), error);
            sleep(pause).await;
        }
    }
}
