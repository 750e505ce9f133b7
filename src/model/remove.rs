//! Removing things, and waiting until they are gone.

use std::fmt::Display;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::{Error, ErrorKind, Result};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How to remove something.
///
/// By default the removal is only started, no step of it is skipped, and no storage is destroyed.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Remove {
    pub(crate) force: bool,
    /// Whether to destroy storage or release it, if the caller said.
    pub(crate) destroy_storage: Option<bool>,
    pub(crate) wait: Option<Duration>,
}

impl Remove {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Carries on past failed hooks and agents that do not answer.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }

    /// Destroys the storage that is attached, with its data.
    pub fn destroy_storage(mut self) -> Self {
        self.destroy_storage = Some(true);
        self
    }

    /// Keeps storage. A model that has some can only be destroyed with this or `destroy_storage`.
    pub fn release_storage(mut self) -> Self {
        self.destroy_storage = Some(false);
        self
    }

    /// Returns only when the thing is gone and its name is free.
    ///
    /// After `timeout` the error is of kind [`Timeout`](ErrorKind::Timeout), and the removal goes on.
    pub fn wait(mut self, timeout: Duration) -> Self {
        self.wait = Some(timeout);
        self
    }

    /// If the caller asked to wait, asks `remains` until it gives nothing. Until then it says what is left.
    pub(crate) async fn until_gone<F>(&self, what: impl Display, remains: impl Fn() -> F) -> Result<()>
    where
        F: Future<Output = Result<Option<String>>>,
    {
        let Some(limit) = self.wait else { return Ok(()) };
        let mut last = "the controller has not answered".to_owned();
        let poll = async {
            let mut pause = FIRST_PAUSE;
            loop {
                last = match remains().await {
                    Ok(None) => return Ok(()),
                    Ok(Some(left)) => left,
                    Err(error) if is_passing(&error) => error.to_string(),
                    Err(error) => return Err(error),
                };
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 2);
            }
        };
        let outcome = timeout(limit, poll).await;
        outcome.map_err(|_| Error::new(ErrorKind::Timeout, format!("{what} is not gone after {limit:?}: {last}")))?
    }
}

fn is_passing(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Disconnected | ErrorKind::Timeout)
}
