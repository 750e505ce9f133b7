//! Tells a polling loop whether its connection can still be used.

use std::time::Duration;

use juju_api_transport::rt::timeout;

use super::Connection;
use crate::Error;
use crate::retry::Recover;

const LOGIN_TIMEOUT: Duration = Duration::from_secs(10);

impl Connection {
    /// Logs in again if the socket may belong to a model that has migrated, and the controller would not close it.
    pub(crate) fn look_for_migrated_model(&self, cause: &Error) {
        let is_needed = self.reconnects() && self.release().keeps_sockets_after_migration();
        if let Some(session) = self.link.status.live().filter(|_| is_needed) {
            self.link.retire(&session, cause);
        }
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
