//! References to models, and how one is matched against those that the store or controller lists.

use std::fmt;

use super::StoreError;
use super::yaml::Entry;
use crate::errors::some_of;
use crate::tags::{ModelTag, ParseError, UserTag, check_model_name};

/// The CLI takes this much of a UUID for the whole.
const SHORTEST_UUID_PREFIX: usize = 6;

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

/// `[owner/]model`. Without an owner, the model may also be a UUID or the start of one.
#[derive(Clone, Debug)]
pub(crate) struct ModelName {
    owner: Option<UserTag>,
    name: String,
}

/// A model that is known to exist, or to have existed.
pub(super) struct Listed<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub uuid: &'a str,
}

impl ModelName {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (owner, name) = match text.split_once('/') {
            Some((owner, name)) => (Some(UserTag::new(owner)?), name),
            None => (None, text),
        };
        check_model_name(name)?;
        Ok(Self { owner, name: name.to_owned() })
    }

    /// The model's tag, if the reference is a whole UUID.
    pub fn as_tag(&self) -> Option<ModelTag> {
        ModelTag::new(&self.name).ok().filter(|_| self.owner.is_none())
    }

    pub(super) fn needs_owner(&self) -> bool {
        self.owner.is_none()
    }

    /// Picks the model that is meant; `user` stands in for an absent owner.
    pub(super) fn find<'a, 'b>(
        &self,
        models: &'b [Listed<'a>],
        user: Option<&UserTag>,
    ) -> Result<Option<&'b Listed<'a>>, StoreError> {
        let spellings = self.owner.as_ref().or(user).map(spellings);
        let by_name = spellings
            .iter()
            .flatten()
            .find_map(|owner| models.iter().find(|model| model.name == self.name && model.owner == owner));
        if by_name.is_some() || self.owner.is_some() || self.name.len() < SHORTEST_UUID_PREFIX {
            return Ok(by_name);
        }
        let by_uuid = models.iter().filter(|model| model.uuid.starts_with(&self.name));
        match by_uuid.collect::<Vec<_>>()[..] {
            [] => Ok(None),
            // A cache may hold one model under two spellings.
            [first, ref rest @ ..] if rest.iter().all(|model| model.uuid == first.uuid) => Ok(Some(first)),
            ref several => Err(StoreError::new(format!(
                "the UUIDs of several models start with {self} ({}); give more of it, or a name",
                names(several.iter().copied()),
            ))),
        }
    }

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
        let Some(model) = self.find(&models, user)? else {
            return Ok(self.as_tag());
        };
        let uuid = entries.get(&model.to_string())?.get("uuid")?;
        uuid.parse(ModelTag::new).map(Some)
    }
}

/// The ways in which Juju has written a user as a model's owner.
fn spellings(user: &UserTag) -> [String; 3] {
    let early_juju_4 = user.id().to_ascii_lowercase().replace(['@', '.', '+'], "-");
    [user.id().to_owned(), format!("{}@local", user.id()), early_juju_4]
}

pub(super) fn names<'a>(models: impl Iterator<Item = &'a Listed<'a>>) -> String {
    some_of(&models.map(Listed::to_string).collect::<Vec<_>>())
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.owner {
            Some(owner) => write!(f, "{}/{}", owner.id(), self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.owner, self.name)
    }
}
