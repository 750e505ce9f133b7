//! Finds a model by its name, by asking the controller.

use super::Connection;
use crate::error::{invalid, precondition};
use crate::names::{self, Listed, ModelName, owner_of};
use crate::retry::retry_listing;
use crate::tags::ModelTag;
use crate::types::ErrorCode;
use crate::{Error, ErrorKind, Result};

impl Connection {
    /// Searches the models that the user can see, which needs no special access.
    pub(crate) async fn find_model(&self, name: &ModelName) -> Result<ModelTag> {
        let user = self.user().ok_or_else(|| {
            Error::msg(ErrorKind::InvalidConfig, "only a user can find a model by name; give its UUID")
        })?;
        let manager = self.model_manager()?;
        let visible = retry_listing(|| manager.list_models(user.clone())).await?;
        let mut listed: Vec<_> = (visible.iter().map(|item| &item.model))
            .map(|model| Listed {
                owner: owner_of(&model.qualifier, &model.owner_tag),
                name: &model.name,
                uuid: &model.uuid,
            })
            .collect();
        listed.sort_by_key(|model| (model.owner, model.name));
        let Some(model) = name.find(&listed, Some(&user)).map_err(invalid)? else {
            let visible = names::list(listed.iter());
            let message = format!("model \"{name}\" not found; {} can see: {visible}", user.id());
            return Err(precondition(ErrorCode::ModelNotFound, message));
        };
        Ok(ModelTag::new(model.uuid)?)
    }
}
