//! Finds a model by its name, by asking the controller.

use crate::connection::Connection;
use crate::names::{self, Listed, ModelName};
use crate::retry::list_despite_removals;
use crate::tags::ModelTag;
use crate::types::{ErrorCode, ServerError};
use crate::{Error, ErrorKind, Result};

impl ModelName {
    /// Looks among the models that the connection's user can see, which takes no special access.
    pub(crate) async fn look_up(&self, controller: &Connection) -> Result<ModelTag> {
        let user = controller.user().ok_or_else(|| {
            Error::new(ErrorKind::InvalidConfig, "only a user can find a model by name; give its UUID")
        })?;
        let manager = controller.model_manager()?;
        let visible = list_despite_removals(|| manager.list_models(user.clone())).await?;
        let mut listed: Vec<_> = (visible.iter().map(|item| &item.model))
            .map(|model| Listed {
                owner: if model.qualifier.is_empty() { model.owner_tag.id() } else { &model.qualifier },
                name: &model.name,
                uuid: &model.uuid,
            })
            .collect();
        listed.sort_by_key(|model| (model.owner, model.name));
        let Some(model) = self.find(&listed, Some(&user)).map_err(crate::error::invalid)? else {
            let message = format!("model \"{self}\" not found; {} can see: {}", user.id(), names::names(listed.iter()));
            return Err(ServerError::new(ErrorCode::ModelNotFound, message).into());
        };
        Ok(ModelTag::new(model.uuid)?)
    }
}
