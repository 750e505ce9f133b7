//! A model that lasts for one test.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use juju_api_transport::rt::{self, timeout};
use tokio::sync::oneshot;

use super::{AddModel, Controller, ModelReport};
use crate::model::{Model, Remove};
use crate::tags::{ModelTag, check_model_name};
use crate::{Error, ErrorKind, Result};

const TIME_TO_DESTROY: Duration = Duration::from_secs(600);
const SUFFIX_LENGTH: usize = 8;

type Reporter = Arc<dyn Fn(&ModelReport) + Send + Sync>;

/// The options of [`Controller::with_temporary_model`]. The start of a name alone is enough.
#[derive(Clone)]
#[must_use]
pub struct TemporaryModel {
    model: AddModel,
    timeout: Option<Duration>,
    keeps_after_success: bool,
    keeps_after_failure: bool,
    reporter: Reporter,
}

impl TemporaryModel {
    /// A model with these options, and with a random ending to its name.
    pub fn new(model: impl Into<AddModel>) -> Self {
        Self {
            model: model.into(),
            timeout: None,
            keeps_after_success: false,
            keeps_after_failure: false,
            reporter: Arc::new(|report| eprintln!("{report}")),
        }
    }

    /// Stops the work after this long, which counts as a failure. The default is no limit.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Keeps the model, whatever happens.
    pub fn keep(self) -> Self {
        Self { keeps_after_success: true, ..self.keep_on_failure() }
    }

    /// Keeps the model if the work fails, so that it can be inspected.
    pub fn keep_on_failure(self) -> Self {
        Self { keeps_after_failure: true, ..self }
    }

    /// Sets what receives the report of a failure. The default prints it to standard error, which `cargo test` shows.
    pub fn on_failure(self, reporter: impl Fn(&ModelReport) + Send + Sync + 'static) -> Self {
        Self { reporter: Arc::new(reporter), ..self }
    }
}

impl<T: Into<AddModel>> From<T> for TemporaryModel {
    fn from(model: T) -> Self {
        Self::new(model)
    }
}

impl fmt::Debug for TemporaryModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TemporaryModel")
            .field("model", &self.model)
            .field("timeout", &self.timeout)
            .field("keeps_after_success", &self.keeps_after_success)
            .field("keeps_after_failure", &self.keeps_after_failure)
            .finish_non_exhaustive()
    }
}

impl Controller {
    /// Adds a model with a unique name, passes it to `work`, and then destroys it **with its storage**, by force.
    ///
    /// If the work fails, panics or times out, the model's status and last log lines are
    /// [reported](TemporaryModel::on_failure) first. The error or panic is passed on unchanged once the model is gone.
    /// If this future is dropped, a background task cleans up, for as long as the runtime lasts.
    ///
    /// # Errors
    ///
    /// Returns the work's error, which may be of any type that converts from [`Error`]. It also fails if the model
    /// cannot be added or destroyed, and with [`Timeout`](crate::ErrorKind::Timeout) after [`TemporaryModel::timeout`].
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Wait;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let test = async |model: juju_api::Model| {
    ///     let database = model.deploy("postgresql").await?;
    ///     model.wait(Wait::active([&database])).await?;
    ///     Ok::<_, juju_api::Error>(())
    /// };
    /// controller.with_temporary_model("test", test).await?;
    /// # Ok(()) }
    /// ```
    pub async fn with_temporary_model<T, E, Work>(
        &self,
        options: impl Into<TemporaryModel>,
        work: impl FnOnce(Model) -> Work,
    ) -> Result<T, E>
    where
        E: From<Error>,
        Work: Future<Output = Result<T, E>>,
    {
        let mut options = options.into();
        check_model_name(&options.model.name).map_err(Error::from)?;
        options.model.name.push('-');
        options.model.name.extend((0..SUFFIX_LENGTH).map(|_| fastrand::digit(16)));
        let (name, limit) = (options.model.name.clone(), options.timeout);

        let (lend, lent) = oneshot::channel();
        let task = rt::spawn(manage(self.clone(), options, lend));
        let finish = async || task.await.unwrap_or_else(|stopped| Err(Error::new(ErrorKind::Other, stopped)));
        let Ok(Lease { model, succeeded }) = lent.await else {
            finish().await?;
            return Err(Error::msg(ErrorKind::Other, "the temporary model was not made").into());
        };

        let timed = async {
            let Some(limit) = limit else { return work(model).await };
            let late = |_| {
                Error::msg(ErrorKind::Timeout, format!("the work in the model {name} took over {limit:?}"))
                    .with_applied(true)
            };
            timeout(limit, work(model)).await.map_err(late)?
        };
        let outcome = AssertUnwindSafe(timed).catch_unwind().await;
        let _ = succeeded.send(matches!(outcome, Ok(Ok(_))));
        let finished = finish().await;
        let value = outcome.unwrap_or_else(|panic| resume_unwind(panic))?;
        finished?;
        Ok(value)
    }
}

struct Lease {
    model: Model,
    /// Dropped if the caller's future is.
    succeeded: oneshot::Sender<bool>,
}

/// Runs the model's whole life in one task, so that cancelling the caller never leaves it behind.
async fn manage(controller: Controller, options: TemporaryModel, lend: oneshot::Sender<Lease>) -> Result<()> {
    let name = &options.model.name;
    let tag = match controller.create_model(&options.model).await {
        Err(error) if error.may_have_been_applied() => {
            controller.find_model(&options.model.reference()).await.map_err(|_| error)?
        }
        created => created?,
    };
    let model = match controller.open_new_model(&tag, &options.model).await {
        Ok(model) => model,
        Err(error) => {
            let _ = destroy(&controller, &tag, name).await;
            return Err(error);
        }
    };
    let (succeeded, verdict) = oneshot::channel();
    // A caller who has gone before any work leaves nothing to report or to keep.
    if lend.send(Lease { model, succeeded }).is_ok() {
        let has_succeeded = verdict.await.unwrap_or(false);
        if !has_succeeded {
            let report = ModelReport::capture(&controller, &tag, name).await;
            // The hook has printed a reporter's panic, and the model must still go.
            let _ = catch_unwind(AssertUnwindSafe(|| (options.reporter)(&report)));
        }
        let is_kept = if has_succeeded { options.keeps_after_success } else { options.keeps_after_failure };
        if is_kept {
            return Ok(());
        }
    }
    destroy(&controller, &tag, name).await
}

async fn destroy(controller: &Controller, tag: &ModelTag, name: &str) -> Result<()> {
    // Without force, a unit whose hook has failed would hold the model forever.
    let options = Remove::new().destroy_storage().force().wait(TIME_TO_DESTROY);
    let Err(error) = controller.destroy_tagged_model(tag, name, options).await else { return Ok(()) };
    if matches!(controller.remains_of(tag).await, Ok(None)) {
        return Ok(());
    }
    tracing::warn!(model = name, %error, "cannot destroy a temporary model");
    Err(error.context(format_args!("cannot destroy the temporary model {name}")).with_applied(true))
}
