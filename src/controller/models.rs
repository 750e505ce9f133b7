//! Lists, describes and opens models.

use super::Controller;
use crate::Result;
use crate::model::Model;
use crate::names::{ModelName, owner_of};
use crate::retry::retry_listing;
use crate::tags::ModelTag;
use crate::types::{ModelInfo, ModelSummariesRequest, ModelSummary};

/// Models. Each is named as `[owner/]name`, or by its UUID.
impl Controller {
    /// Lists every model that the user can see, sorted by owner and name. `qualifier` holds the owner on every release.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if an agent is logged in.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for model in controller.models().await? {
    ///     println!("{}/{}", model.qualifier, model.name);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn models(&self) -> Result<Vec<ModelSummary>> {
        retry_listing(|| self.list_summaries()).await
    }

    async fn list_summaries(&self) -> Result<Vec<ModelSummary>> {
        let request = ModelSummariesRequest::default().with_user_tag(self.logged_in_user()?).with_all(true);
        let manager = self.connection().model_manager()?;
        let summaries = match manager.list_model_summaries(&request).await {
            // From Juju 4 on, only a superuser may ask for all.
            Err(error) if error.is_unauthorized() => manager.list_model_summaries(&request.with_all(false)).await?,
            summaries => summaries?,
        };
        let mut models = Vec::new();
        for outcome in summaries {
            match outcome {
                Ok(mut model) => {
                    model.qualifier = owner_of(&model.qualifier, &model.owner_tag).into();
                    models.push(model);
                }
                // It went while the controller was making the list.
                Err(error) if error.is_not_found() => {}
                Err(error) => return Err(error),
            }
        }
        models.sort_by(|a, b| (&a.qualifier, &a.name).cmp(&(&b.qualifier, &b.name)));
        Ok(models)
    }

    /// Returns a model's cloud, credential, life, users and machines. `qualifier` holds the owner on every release.
    ///
    /// # Errors
    ///
    /// A name that the user cannot see is [not found](crate::Error::is_not_found), and the error lists the models that
    /// they can.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let info = controller.model_info("admin/shop").await?;
    /// println!("{} machines", info.machines.len());
    /// # Ok(()) }
    /// ```
    pub async fn model_info(&self, model: impl AsRef<str>) -> Result<ModelInfo> {
        let tag = self.find_model(model.as_ref()).await?;
        let mut info = self.connection().model_manager()?.model_info([tag]).one().await?;
        info.qualifier = owner_of(&info.qualifier, &info.owner_tag).into();
        Ok(info)
    }

    /// Connects to a model, as the same user.
    ///
    /// # Errors
    ///
    /// A name that the user cannot see is [not found](crate::Error::is_not_found). Otherwise it fails as
    /// [`Connection::connect`](crate::Connection::connect) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let status = controller.open_model("shop").await?.status().await?;
    /// # Ok(()) }
    /// ```
    pub async fn open_model(&self, model: impl AsRef<str>) -> Result<Model> {
        let tag = self.find_model(model.as_ref()).await?;
        Model::new(self.connection().open_model(&tag).await?)
    }

    pub(super) async fn find_model(&self, reference: &str) -> Result<ModelTag> {
        let name = ModelName::parse(reference)?;
        match name.as_tag() {
            Some(tag) => Ok(tag),
            None => self.connection().find_model(&name).await,
        }
    }
}
