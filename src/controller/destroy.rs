//! Destroys a controller.
//!
//! The API destroys every model, and marks the controller as dying. **It does not stop the machines or the namespace
//! that the controller itself runs on**, since only a client with the cloud's credentials can. Finish with `juju
//! kill-controller`, or in the cloud.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use juju_api::Remove;
//! use juju_api::controller::destroy::DestroyController;
//!
//! # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
//! let how = Remove::new().destroy_storage().wait(Duration::from_secs(1800));
//! controller.destroy(DestroyController::named("staging").with_all_models(), how).await?;
//! # Ok(()) }
//! ```

use super::Controller;
use crate::Result;
use crate::error::{invalid, not_found, precondition, some_of};
use crate::model::Remove;
use crate::tags::ModelTag;
use crate::types::{DestroyControllerArgs, ErrorCode, ModelSummary};

/// Says which controller [`Controller::destroy`] is meant to destroy, and how much with it.
#[derive(Clone, Debug)]
#[must_use]
pub struct DestroyController {
    name: String,
    with_all_models: bool,
}

impl DestroyController {
    /// Destroys the controller only if this is its `controller-name`, which it was given at bootstrap, or its UUID.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), with_all_models: false }
    }

    /// Also destroys its models. Without this, a controller that has any but its own is refused.
    pub fn with_all_models(self) -> Self {
        Self { with_all_models: true, ..self }
    }
}

impl Controller {
    /// Starts destroying the controller, [up to the machines that it runs on](crate::controller::destroy).
    ///
    /// `how` applies to each model, as in [`destroy_model`](Self::destroy_model). With [`Remove::wait`], this returns
    /// when only the controller's own model is left.
    ///
    /// # Errors
    ///
    /// A wrong name is [`InvalidInput`](crate::ErrorKind::InvalidInput). A controller with models fails with the code
    /// `HasHostedModels`, one with storage that `how` says nothing about with `HasPersistentStorage`, and one with
    /// blocks with `OperationBlocked`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # use juju_api::controller::destroy::DestroyController;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.destroy(DestroyController::named("staging"), Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn destroy(&self, which: DestroyController, how: Remove) -> Result<()> {
        let config = self.config().await?;
        let [name, uuid] = ["controller-name", "controller-uuid"].map(|key| config.get(key).and_then(|it| it.as_str()));
        if which.name.is_empty() || ![name, uuid].contains(&Some(&which.name)) {
            let actual = name.or(uuid).unwrap_or_default();
            return Err(invalid(format!("this controller is {actual:?}, not {:?}; nothing was destroyed", which.name)));
        }
        let models = self.models().await?;
        if let Some(hosted) = hosted(&models).filter(|_| !which.with_all_models) {
            return Err(precondition(ErrorCode::HasHostedModels, format!("{hosted}; say `with_all_models`")));
        }
        if !self.connection.release().can_release_storage() && how.destroy_storage != Some(true) {
            for model in &models {
                let checked = self.check_storage_is_safe(&ModelTag::new(&model.uuid)?, &how).await;
                checked.map_err(|error| error.context(&model.name))?;
            }
        }
        let mut args = DestroyControllerArgs::default().with_destroy_models(which.with_all_models);
        (args.destroy_storage, args.force) = (how.destroy_storage, how.force.then_some(true));
        args.max_wait = how.max_wait;
        self.connection.controller()?.destroy_controller(&args).await?;
        let remains = || async { Ok(hosted(&self.models().await?)) };
        how.until_gone(&self.connection, format!("the controller {}", which.name), remains).await
    }

    /// Returns the model that the controller itself runs in.
    pub(super) async fn own_model(&self) -> Result<ModelTag> {
        let own = self.models().await?.into_iter().find(|model| model.is_controller);
        let own = own.ok_or_else(|| not_found("the controller's own model is not found; this needs a superuser"))?;
        Ok(ModelTag::new(own.uuid)?)
    }
}

/// Describes the models other than the controller's own, if there are any.
fn hosted(models: &[ModelSummary]) -> Option<String> {
    let names: Vec<_> = models.iter().filter(|model| !model.is_controller).map(|model| &model.name).collect();
    (!names.is_empty()).then(|| format!("it has the models {}", some_of(&names)))
}
