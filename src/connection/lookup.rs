//! Finds a model by its name, by asking the controller.

use std::sync::Arc;

use super::auth::Identity;
use super::config::NamedModel;
use super::{Config, Connection};
use crate::error::{invalid, precondition};
use crate::names::{self, Listed, ModelName, owner_of};
use crate::retry::retry_listing;
use crate::tags::ModelTag;
use crate::types::ErrorCode;
use crate::{Error, ErrorKind, Result};

impl Connection {
    pub(super) async fn connect_by_name(config: Config, model: NamedModel) -> Result<Self> {
        let (home, policy) = (config.target.clone(), config.reconnect);
        let identity = Arc::new(Identity::new(config));
        let open = |model| Self::open(identity.clone(), home.clone(), model, policy);
        let name = match model {
            NamedModel::Typed(name) => match ModelName::parse(&name)? {
                name if let Some(tag) = name.as_tag() => return open(Some(tag)).await,
                name => name,
            },
            NamedModel::Cached { tag, name } => match open(Some(tag)).await {
                // The cached model was destroyed, and another may have its name by now.
                Err(error) if error.code() == Some(&ErrorCode::ModelNotFound) => name,
                outcome => return outcome,
            },
        };
        let controller = open(None).await?;
        let model = controller.find_model(&name).await;
        controller.close().await;
        controller.open_model(&model?).await
    }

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
