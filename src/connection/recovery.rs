//! Tells a polling loop whether its connection can still be used.

use std::time::Duration;

use juju_api_transport::rt::{self, sleep, timeout};

use super::Connection;
use crate::Error;
use crate::compat::Moving;
use crate::retry::Recover;

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);
/// How long calls in flight may still use a socket whose model has left.
const GRACE_FOR_CALLS: Duration = Duration::from_secs(2);

impl Connection {
    /// Replaces the socket if `error` says that its model has left, and the controller would keep it open.
    pub(crate) fn leave_if_migrated(&self, error: &Error) {
        let is_left_open = error.downcast_ref::<Moving>().is_some() && self.release().keeps_sockets_after_migration();
        let Some(session) = self.link.status.live().filter(|_| is_left_open && self.reconnects()) else { return };
        self.link.retire(&session, error);
        rt::spawn(async move {
            sleep(GRACE_FOR_CALLS).await;
            session.transport.close().await;
        });
    }
}

impl Recover for Connection {
    fn may_recover(&self) -> bool {
        self.reconnects() || self.state().is_connected()
    }

    async fn loss_of_access(&self) -> Option<Error> {
        let error = timeout(LOGIN_TIMEOUT, self.open_model(self.model_tag()?)).await.ok()?.err()?;
        (error.is_not_found() || error.is_unauthorized()).then_some(error)
    }
}
