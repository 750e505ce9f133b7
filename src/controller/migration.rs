//! Moves a model, with all that runs in it, to another controller.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use juju_api::controller::migration::Migrate;
//!
//! # async fn example(old: juju_api::Controller, new: juju_api::Controller) -> juju_api::Result<()> {
//! old.migrate("shop", Migrate::to(&new).wait(Duration::from_secs(1800))).await?;
//! let shop = new.open_model("shop").await?;
//! # Ok(()) }
//! ```

use std::time::Duration;

use super::Controller;
use crate::error::invalid;
use crate::model::Remove;
use crate::tags::ModelTag;
use crate::types::{InitiateMigrationArgs, MigrationSpec, ModelMigrationStatus};
use crate::{Error, ErrorKind, Result};

/// The options of [`Controller::migrate`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Migrate {
    target: Controller,
    wait: Option<Duration>,
    dry_run: bool,
}

impl Migrate {
    /// Moves the model to this controller, whose user must be a superuser there.
    ///
    /// The model's present controller **is given that user's password, macaroons or token**, to log in with.
    pub fn to(target: &Controller) -> Self {
        Self { target: target.clone(), wait: None, dry_run: false }
    }

    /// Returns only when the model has arrived, or the migration has been undone. A lost connection is waited out.
    ///
    /// Juju 4.1-beta2 reports nothing about a model that is leaving, so there an undone migration ends in a timeout.
    pub fn wait(self, timeout: Duration) -> Self {
        Self { wait: Some(timeout), ..self }
    }

    /// Runs the checks on both controllers, and moves nothing. It needs Juju 3.6.14 or later.
    pub fn dry_run(self) -> Self {
        Self { dry_run: true, ..self }
    }
}

impl Controller {
    /// Starts moving a model to another controller.
    ///
    /// # Errors
    ///
    /// A model that fails either controller's checks is [`Refused`](crate::ErrorKind::Refused). With [`Migrate::wait`],
    /// a migration that is undone is [`Failed`](crate::ErrorKind::Failed) with Juju's reason, and one that is still
    /// running is [`Timeout`](crate::ErrorKind::Timeout).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::controller::migration::Migrate;
    /// # async fn example(controller: juju_api::Controller, target: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.migrate("admin/shop", Migrate::to(&target)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn migrate(&self, model: impl AsRef<str>, options: Migrate) -> Result<()> {
        let (model, target) = (model.as_ref(), &options.target);
        let mut target_info = target.connection.as_migration_target().await?;
        if Some(&target_info.controller_tag) == self.connection.controller_tag().as_ref() {
            return Err(invalid("the model is on that controller already"));
        }
        let config = target.config().await?;
        let text = |key| config.get(key).and_then(|value| value.as_str()).filter(|text| !text.is_empty());
        target_info.ca_cert = text("ca-cert").unwrap_or_default().into();
        target_info.controller_alias = text("controller-name").map(Into::into);

        let tag = self.find_model(model).await?;
        let spec = MigrationSpec::default().with_model_tag(&tag).with_target_info(target_info);
        let mut args = InitiateMigrationArgs::default().with_specs([spec]);
        args.dry_run = options.dry_run.then_some(true);
        self.connection.controller()?.initiate_migration(&args).one().await?;
        let Some(limit) = options.wait.filter(|_| !options.dry_run) else { return Ok(()) };
        let remains = || self.migration_progress(&tag, target);
        Remove::new().wait(limit).until_gone(&self.connection, format!("the migrating model {model}"), remains).await
    }

    /// Describes a migration that is still running.
    async fn migration_progress(&self, model: &ModelTag, target: &Controller) -> Result<Option<String>> {
        let summary = self.models().await?.into_iter().find(|listed| listed.uuid == model.id());
        if summary.is_some() {
            // The model may leave at any moment, and Juju then refuses to describe it.
            let Ok(info) = self.model_info(model.id()).await else { return Ok(Some("it is leaving".to_owned())) };
            let Some(ModelMigrationStatus { status, end, .. }) = info.migration else {
                return Ok(Some("the controller reports no migration; its log says whether one was undone".to_owned()));
            };
            if end.is_none() {
                return Ok(Some(status.into()));
            }
            if !status.starts_with("successful") {
                return Err(Error::msg(ErrorKind::Failed, format!("the migration failed: {status}")));
            }
        }
        let has_arrived = target.models().await?.iter().any(|listed| listed.uuid == model.id());
        Ok((!has_arrived).then(|| "the new controller does not list it".to_owned()))
    }
}
