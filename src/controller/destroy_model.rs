//! Destroys a model.

use super::Controller;
use crate::Result;
use crate::error::{invalid, precondition, unsupported};
use crate::model::Remove;
use crate::names::ModelName;
use crate::tags::ModelTag;
use crate::types::{DestroyModelParams, ErrorCode, StorageFilter};

impl Controller {
    /// Destroys a model and all that runs in it.
    ///
    /// A model with persistent storage is refused, unless the options say to destroy or to release that.
    /// Juju 4 cannot release any, so there a model with storage of any kind needs [`Remove::destroy_storage`].
    ///
    /// # Errors
    ///
    /// The controller's own model is refused with [`InvalidInput`](crate::ErrorKind::InvalidInput). A model whose
    /// storage the options say nothing about fails with the code `HasPersistentStorage`. If [`Remove::wait`] runs out,
    /// the error is [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use std::time::Duration;
    /// # use juju_api::Remove;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.destroy_model("shop", Remove::new().destroy_storage().wait(Duration::from_secs(600))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn destroy_model(&self, model: impl AsRef<str>, options: Remove) -> Result<()> {
        let model = model.as_ref();
        let tag = self.find_model(model).await?;
        if ModelName::parse(model)?.may_be_controller_model() {
            self.check_not_controller_model(&tag).await?;
        }
        self.destroy_tagged_model(&tag, model, options).await
    }

    async fn check_not_controller_model(&self, tag: &ModelTag) -> Result<()> {
        match self.connection().model_manager()?.model_info([tag]).one().await {
            Ok(info) if info.is_controller => Err(invalid(
                "this is the controller's own model, which goes only with the controller; use `Controller::destroy`",
            )),
            // Juju will refuse to destroy it too, with the better error.
            Err(error) if error.is_not_found() || error.is_unauthorized() => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    pub(super) async fn destroy_tagged_model(&self, tag: &ModelTag, model: &str, options: Remove) -> Result<()> {
        if options.destroy_storage != Some(true) {
            self.check_storage_is_safe(tag, &options).await?;
        }
        let mut params = DestroyModelParams::default().with_model_tag(tag.clone());
        (params.destroy_storage, params.force) = (options.destroy_storage, options.force.then_some(true));
        params.max_wait = options.max_wait;
        let destroyed = self.connection().model_manager()?.destroy_models([params]).one().await;
        destroyed.map_err(|error| match error.code() {
            Some(ErrorCode::HasPersistentStorage) => error.context("choose `destroy_storage` or `release_storage`"),
            _ => error,
        })?;
        options.until_gone(self.connection(), format!("the model {model}"), || self.remains_of(tag)).await
    }

    /// Juju 4 destroys a model's storage whatever the request says.
    pub(super) async fn check_storage_is_safe(&self, model: &ModelTag, options: &Remove) -> Result<()> {
        let list = async {
            if self.connection().release_hosting(model).await?.can_release_storage() {
                return Ok(Vec::new());
            }
            let storage = self.connection().open_model(model).await?.storage()?;
            storage.list_storage_details([StorageFilter::default()]).one().await
        };
        let storage = list.await.map_err(|error| error.context("without `destroy_storage`, looking for storage"))?;
        let Some(first) = storage.first() else { return Ok(()) };
        let id = first.storage_tag.id();
        let message =
            format!("the model has storage, such as {id}, which Juju 4 cannot release; say `destroy_storage`");
        Err(match options.destroy_storage {
            None => precondition(ErrorCode::HasPersistentStorage, message),
            Some(_) => unsupported(message),
        })
    }

    /// Returns whether a model is gone is read from the list, since Juju 3 answers a question about it with `permission denied`.
    pub(super) async fn remains_of(&self, model: &ModelTag) -> Result<Option<String>> {
        let manager = self.connection().model_manager()?;
        let listed = manager.list_models(self.logged_in_user()?).await?;
        if listed.iter().all(|listed| listed.model.uuid != model.id()) {
            return Ok(None);
        }
        Ok(Some(match manager.model_status([model]).one().await {
            Ok(left) => format!(
                "it is {}, with {} applications, {} machines and {} volumes",
                left.life,
                left.application_count,
                left.hosted_machine_count,
                left.volumes.len(),
            ),
            Err(_) => "the controller still lists it".to_owned(),
        }))
    }
}
