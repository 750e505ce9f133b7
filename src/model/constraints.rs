//! What the machines and pods of a model or an application must have.

use crate::Result;
use crate::model::{Application, Model};
use crate::options::StrOr;
use crate::types::{Constraints, SetConstraints};

/// Constraints. The setters take the CLI's syntax, such as `mem=8G cores=2`, or [`Constraints`].
impl Model {
    /// Returns the defaults for the model's new machines.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// println!("{}", model.constraints().await?);
    /// # Ok(()) }
    /// ```
    pub async fn constraints(&self) -> Result<Constraints> {
        match self.connection.model_config()?.get_model_constraints().await {
            Err(error) if error.is_unsupported() => self.connection.client()?.get_model_constraints().await,
            constraints => constraints,
        }
    }

    /// Replaces all of the model's constraints. Existing machines stay as they are.
    ///
    /// # Errors
    ///
    /// Malformed constraints are [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.set_constraints("mem=8G cores=2").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_constraints(&self, constraints: impl StrOr<Constraints>) -> Result<()> {
        let args = SetConstraints::default().with_constraints(constraints.to_string().parse::<Constraints>()?);
        let config = self.connection.model_config()?;
        if config.supports(crate::facades::ModelConfig::SET_MODEL_CONSTRAINTS) {
            config.set_model_constraints(&args).await
        } else {
            self.connection.client()?.set_model_constraints(&args).await
        }
    }
}

/// Constraints. The setters take the CLI's syntax, such as `mem=8G cores=2`, or [`Constraints`].
impl Application {
    /// Returns what the application's new machines must have, in addition to the model's constraints.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// println!("{}", application.constraints().await?);
    /// # Ok(()) }
    /// ```
    pub async fn constraints(&self) -> Result<Constraints> {
        self.model().connection.application()?.get_constraints([self.tag()]).one().await
    }

    /// Replaces all of the application's constraints, but keeps `arch` unless it is given. Existing machines stay as
    /// they are.
    ///
    /// # Errors
    ///
    /// Malformed constraints are [`InvalidInput`](crate::ErrorKind::InvalidInput). Juju refuses constraints on a
    /// subordinate.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.set_constraints("mem=16G").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_constraints(&self, constraints: impl StrOr<Constraints>) -> Result<()> {
        let mut constraints: Constraints = constraints.to_string().parse()?;
        if constraints.arch.is_none() {
            // Without it, new machines would get the model's architecture.
            constraints.arch = self.constraints().await?.arch;
        }
        let args = SetConstraints::default().with_application(self.name()).with_constraints(constraints);
        self.model().connection.application()?.set_constraints(&args).await
    }
}
