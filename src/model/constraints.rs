//! What the machines and pods of a model or an application must have.

use crate::Result;
use crate::model::{Application, Model};
use crate::options::StrOr;
use crate::types::{Constraints, SetConstraints};

/// Constraints. The setters take the CLI's syntax, such as `mem=8G cores=2`, or [`Constraints`].
impl Model {
    /// The defaults for the model's new machines.
    pub async fn constraints(&self) -> Result<Constraints> {
        match self.connection.model_config()?.get_model_constraints().await {
            Err(error) if error.is_unsupported() => self.connection.client()?.get_model_constraints().await,
            constraints => constraints,
        }
    }

    /// Replaces all of them. Machines that exist stay as they are.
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
    /// What its new machines must have, over and above the model's constraints.
    pub async fn constraints(&self) -> Result<Constraints> {
        self.model().connection.application()?.get_constraints([self.tag()]).one().await
    }

    /// Replaces all of them, but keeps `arch` unless it is given. Machines that exist stay as they are.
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
