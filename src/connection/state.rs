use std::sync::Arc;

use futures_util::{Stream, stream};
use juju_api_facades::__private::Session;
use tokio::sync::watch;

use crate::Error;
use crate::connection::auth::LoggedIn;
use crate::connection::errors;

/// Whether a [`Connection`](crate::Connection) has a socket.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ConnectionState {
    /// It is logged in.
    #[non_exhaustive]
    Connected {
        /// The address that answered.
        address: String,
        /// How many times it has logged in. A watcher belongs to the login that started it.
        logins: u64,
    },
    /// It is getting a new socket. Calls wait for that, up to their deadlines.
    #[non_exhaustive]
    Reconnecting {
        /// The number of this attempt, from 1.
        attempt: u32,
        /// Why the socket was lost, or the attempt before failed.
        cause: Error,
    },
    /// It gave up, for this reason. The next call tries again, unless reconnection is off.
    Failed(Error),
    /// It was closed, or dropped.
    Closed,
}

impl ConnectionState {
    /// Returns whether it is logged in.
    pub fn is_connected(&self) -> bool {
        matches!(self, Self::Connected { .. })
    }
}

/// The state that callers and the supervisor share. Every change of it is here.
#[derive(Clone)]
pub(super) struct Status {
    snapshot: watch::Sender<Snapshot>,
    /// A second channel, because a receiver keeps its channel's value alive, and a snapshot holds the socket.
    observed: watch::Sender<ConnectionState>,
}

struct Snapshot {
    state: ConnectionState,
    login: Arc<LoggedIn>,
    logins: u64,
    /// How often it has given up, and the last reason. A waiting call may never see `Failed` itself.
    failures: u64,
    last_failure: Option<Error>,
    /// Why it is closed, unless somebody asked for that.
    abandoned: Option<Error>,
}

impl Status {
    pub fn new(login: LoggedIn) -> Self {
        let state = ConnectionState::Connected { address: login.address.clone(), logins: 1 };
        let observed = watch::Sender::new(state.clone());
        let snapshot =
            Snapshot { state, login: Arc::new(login), logins: 1, failures: 0, last_failure: None, abandoned: None };
        Self { snapshot: watch::Sender::new(snapshot), observed }
    }

    pub fn state(&self) -> ConnectionState {
        self.snapshot.borrow().state.clone()
    }

    pub fn states(&self) -> impl Stream<Item = ConnectionState> + Send + Unpin + use<> {
        let mut receiver = self.observed.subscribe();
        receiver.mark_changed();
        Box::pin(stream::unfold(Some(receiver), |receiver| async {
            let mut receiver = receiver?;
            receiver.changed().await.ok()?;
            let state = receiver.borrow_and_update().clone();
            let rest = (!matches!(state, ConnectionState::Closed)).then_some(receiver);
            Some((state, rest))
        }))
    }

    pub fn latest_login(&self) -> Arc<LoggedIn> {
        self.snapshot.borrow().login.clone()
    }

    pub fn live(&self) -> Option<Arc<Session>> {
        let snapshot = self.snapshot.borrow();
        snapshot.state.is_connected().then(|| snapshot.login.session.clone())
    }

    pub async fn until(&self, condition: impl Fn(&ConnectionState) -> bool) {
        // This holds the sender, so the wait cannot fail.
        let _ = self.snapshot.subscribe().wait_for(|snapshot| condition(&snapshot.state)).await;
    }

    /// Waits for the outcome of the reconnection in progress.
    pub async fn settled(&self) -> Result<Arc<LoggedIn>, Error> {
        let mut receiver = self.snapshot.subscribe();
        let before = receiver.borrow().failures;
        let is_settled = |snapshot: &Snapshot| {
            snapshot.failures != before || !matches!(snapshot.state, ConnectionState::Reconnecting { .. })
        };
        let snapshot = receiver.wait_for(is_settled).await.map_err(|_| errors::closed())?;
        match (&snapshot.state, &snapshot.last_failure) {
            (ConnectionState::Connected { .. }, _) => Ok(snapshot.login.clone()),
            (ConnectionState::Closed, _) | (_, None) => Err(snapshot.abandoned.clone().unwrap_or_else(errors::closed)),
            (_, Some(error)) => Err(error.clone()),
        }
    }

    /// Stops using this session, and says whether it was the one in use.
    pub fn lose(&self, session: &Arc<Session>, cause: &Error, reconnect: bool) -> bool {
        self.update(|snapshot| {
            let is_current = snapshot.state.is_connected() && Arc::ptr_eq(&snapshot.login.session, session);
            if is_current && reconnect {
                snapshot.state = ConnectionState::Reconnecting { attempt: 1, cause: cause.clone() };
            } else if is_current {
                snapshot.fail(cause.clone());
            }
            is_current
        })
    }

    /// Starts again, if it had given up.
    pub fn revive(&self) {
        self.update(|snapshot| {
            let ConnectionState::Failed(cause) = &snapshot.state else { return false };
            snapshot.state = ConnectionState::Reconnecting { attempt: 1, cause: cause.clone() };
            true
        });
    }

    pub fn retrying(&self, attempt: u32, cause: Error) {
        self.unless_closed(|snapshot| snapshot.state = ConnectionState::Reconnecting { attempt, cause });
    }

    pub fn connected(&self, login: LoggedIn) {
        self.unless_closed(|snapshot| {
            snapshot.logins += 1;
            snapshot.state = ConnectionState::Connected { address: login.address.clone(), logins: snapshot.logins };
            snapshot.login = Arc::new(login);
        });
    }

    pub fn give_up(&self, cause: Error) {
        self.unless_closed(|snapshot| snapshot.fail(cause));
    }

    pub fn close(&self) {
        self.unless_closed(|snapshot| snapshot.state = ConnectionState::Closed);
    }

    /// Closes it because its supervisor has ended.
    pub fn abandon(&self) {
        self.unless_closed(|snapshot| {
            snapshot.state = ConnectionState::Closed;
            snapshot.abandoned = Some(errors::abandoned());
        });
    }

    fn unless_closed(&self, change: impl FnOnce(&mut Snapshot)) {
        self.update(|snapshot| {
            let is_open = !matches!(snapshot.state, ConnectionState::Closed);
            if is_open {
                change(snapshot);
            }
            is_open
        });
    }

    /// `change` says whether it changed anything.
    fn update(&self, change: impl FnOnce(&mut Snapshot) -> bool) -> bool {
        self.snapshot.send_if_modified(|snapshot| {
            let has_changed = change(snapshot);
            if has_changed {
                self.observed.send_replace(snapshot.state.clone());
            }
            has_changed
        })
    }
}

impl Snapshot {
    fn fail(&mut self, cause: Error) {
        self.failures += 1;
        self.last_failure = Some(cause.clone());
        self.state = ConnectionState::Failed(cause);
    }
}
