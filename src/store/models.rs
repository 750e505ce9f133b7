//! References to models, and the models that `models.yaml` has cached.

use super::StoreError;
use super::file::Entry;
use crate::names::{Listed, ModelName};
use crate::tags::{ModelTag, ParseError, UserTag};

/// `[controller:][[owner/]model]`. What is left out is the current one.
#[derive(Clone, Debug, Default)]
pub(super) struct Reference {
    pub controller: Option<String>,
    pub model: Option<ModelName>,
}

impl Reference {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (controller, model) = Self::split(text);
        Ok(Self { controller: controller.map(str::to_owned), model: model.map(ModelName::parse).transpose()? })
    }

    pub fn split(text: &str) -> (Option<&str>, Option<&str>) {
        let (controller, model) = text.split_once(':').unwrap_or(("", text));
        let [controller, model] = [controller, model].map(|part| (!part.is_empty()).then_some(part));
        (controller, model)
    }
}

impl ModelName {
    /// Looks in `models.yaml`'s entry for one controller.
    pub(super) fn find_cached(
        &self,
        cache: &Entry<'_>,
        user: Option<&UserTag>,
    ) -> Result<Option<ModelTag>, StoreError> {
        let entries = cache.get("models")?;
        let listed = |key| {
            let (owner, name) = str::split_once(key, '/')?;
            let uuid = entries.get(key).and_then(|model| model.get("uuid")?.text());
            Some(Listed { owner, name, uuid: uuid.ok().flatten().unwrap_or_default() })
        };
        let models: Vec<_> = entries.keys()?.into_iter().filter_map(listed).collect();
        let Some(model) = self.find(&models, user).map_err(StoreError::new)? else {
            return Ok(self.as_tag());
        };
        let uuid = entries.get(&model.to_string())?.get("uuid")?;
        uuid.parse(ModelTag::new).map(Some)
    }
}
