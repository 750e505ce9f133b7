//! Runs the `update-status` hook more often, for the length of a test.

use std::panic::{AssertUnwindSafe, resume_unwind};
use std::time::Duration;

use futures_util::FutureExt;
use juju_api_transport::rt;
use tokio::sync::oneshot;

use super::Model;
use crate::error::invalid;
use crate::{Error, ErrorKind, Result};

const KEY: &str = "update-status-hook-interval";

impl Model {
    /// Has every unit run `update-status` about this often while `work` runs, and then puts the interval back.
    ///
    /// It is put back also if the work fails or panics. If this future is dropped, a background task does that, for as
    /// long as the runtime lasts. Calls may be nested, but should not otherwise overlap.
    ///
    /// # Errors
    ///
    /// Returns the work's error, which may be of any type that converts from [`Error`]. It also fails if the interval
    /// cannot be set or put back. One under a second is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use std::time::Duration;
    /// # use juju_api::Wait;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.fast_forward(Duration::from_secs(10), model.wait(Wait::active(["db"]))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn fast_forward<T, E: From<Error>>(
        &self,
        interval: Duration,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        if interval < Duration::from_secs(1) {
            return Err(
                invalid(format!("an interval of {interval:?} would leave units no time for other hooks")).into()
            );
        }
        let ((ready, is_ready), (done, is_done)) = (oneshot::channel(), oneshot::channel::<()>());
        // One task sets and restores, so that cancelling the caller never comes between the two.
        let model = self.clone();
        let task = rt::spawn(async move {
            let before = model.config().await?.remove(KEY).filter(|setting| setting.source == "model");
            match model.set_config([(KEY, format!("{}ms", interval.as_millis()))]).await {
                Err(error) if !error.may_have_been_applied() => return Err(error),
                set => drop(ready.send(set)),
            }
            let _ = is_done.await;
            let restored = match before {
                Some(setting) => model.set_config([(KEY, setting.value)]).await,
                None => model.reset_config([KEY]).await,
            };
            restored.map_err(|error| error.context(format_args!("cannot put {KEY} back")).with_applied(true))
        });
        let outcome = match is_ready.await {
            Ok(Ok(())) => Some(AssertUnwindSafe(work).catch_unwind().await),
            Ok(Err(error)) => Some(Ok(Err(error.into()))),
            Err(_) => None,
        };
        drop(done);
        let finished = task.await.unwrap_or_else(|stopped| Err(Error::new(ErrorKind::Other, stopped)));
        let value = outcome.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).transpose()?;
        finished?;
        value.ok_or_else(|| Error::msg(ErrorKind::Other, "the interval was not set").into())
    }
}
