//! Finds a model by its name, by asking the controller.

use serde_json::{Value, json};

use super::models::{self, Listed, ModelName};
use crate::tags::ModelTag;
use crate::types::{ErrorCode, ServerError};
use crate::{Connection, Error, ErrorKind, RawCall, Result};

impl ModelName {
    /// Looks among the models that the connection's user can see, which takes no special access.
    pub(crate) async fn look_up(&self, controller: &Connection) -> Result<ModelTag> {
        let user = controller.user().ok_or_else(|| {
            Error::new(ErrorKind::InvalidConfig, "only a user can find a model by name; give its UUID")
        })?;
        let reply = controller.call(RawCall::new("ModelManager", "ListModels").params(json!({"tag": user}))).await?;
        let models = reply["user-models"].as_array().into_iter().flatten().map(|item| &item["model"]);
        let text = |value| Value::as_str(value).unwrap_or_default();
        let mut listed: Vec<_> = models
            .map(|model| Listed {
                owner: text(&model["owner-tag"]).strip_prefix("user-").unwrap_or(text(&model["qualifier"])),
                name: text(&model["name"]),
                uuid: text(&model["uuid"]),
            })
            .collect();
        listed.sort_by_key(|model| (model.owner, model.name));
        let Some(model) = self.find(&listed, Some(&user))? else {
            let message =
                format!("model \"{self}\" not found; {} can see: {}", user.id(), models::names(listed.iter()));
            return Err(ServerError::new(ErrorCode::ModelNotFound, message).into());
        };
        Ok(ModelTag::new(model.uuid)?)
    }
}
