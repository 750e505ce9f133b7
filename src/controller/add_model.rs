//! Adds a model.

use std::path::PathBuf;

use serde::Serialize;

use super::cloud_credentials::credential_tag;
use super::{Controller, Grant};
use crate::charm::read_config_file;
use crate::compat::{lost_model_race, takes_qualifier};
use crate::error::invalid;
use crate::model::Model;
use crate::options::{Values, check_key, check_model_key};
use crate::retry::retry_briefly;
use crate::tags::{CloudCredentialTag, CloudTag, ModelTag, UserTag, check_model_name};
use crate::text_file::FileError;
use crate::text_file::off_thread;
use crate::types::{Access, Map, ModelCreateArgs, Text, UserCloud, Value};
use crate::yaml::Document;
use crate::{Error, ErrorKind, Result};

const SSH_KEYS: &str = "authorized-keys";

/// The options of [`Controller::add_model`]. A name alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddModel {
    pub(super) name: String,
    cloud: Option<String>,
    credential: Option<String>,
    owner: Option<String>,
    config: Values,
    config_files: Vec<PathBuf>,
}

impl AddModel {
    /// A model with this name, on the controller's own cloud.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            cloud: None,
            credential: None,
            owner: None,
            config: Values::default(),
            config_files: Vec::new(),
        }
    }

    /// Sets where it runs: `cloud`, `cloud/region`, or a region of the controller's only cloud.
    pub fn cloud(mut self, cloud: impl Into<String>) -> Self {
        self.cloud = Some(cloud.into());
        self
    }

    /// Sets the name of a credential that the owner has on the controller. The default is their only one for the cloud.
    pub fn credential(mut self, name: impl Into<String>) -> Self {
        self.credential = Some(name.into());
        self
    }

    /// Makes it for another user, which only a superuser may do.
    pub fn owner(mut self, user: impl Into<String>) -> Self {
        self.owner = Some(user.into());
        self
    }

    /// Sets one key of the model's configuration.
    pub fn config(mut self, key: impl AsRef<str>, value: impl Serialize) -> Self {
        self.config.insert(key.as_ref(), value);
        self
    }

    /// Sets the keys in a YAML file. A later file takes precedence, and [`config`](Self::config) over any file.
    pub fn config_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.config_files.push(path.into());
        self
    }

    async fn read_config(&self) -> Result<Map<Value>> {
        let mut config = Map::new();
        for path in &self.config_files {
            let text = read_config_file(path).await?;
            let read = || Document::<FileError>::parse(path.clone(), Some(&text))?.root().to_json_map::<Map<Value>>();
            config.extend(read().map_err(|error| invalid(error.to_string()))?);
        }
        config.extend(self.config.check()?);
        Ok(config)
    }

    /// Returns how [`Controller::open_model`] would name it.
    pub(super) fn reference(&self) -> String {
        match &self.owner {
            Some(owner) => format!("{owner}/{}", self.name),
            None => self.name.clone(),
        }
    }

    fn cloud_and_region(&self) -> Result<(Option<CloudTag>, Option<Text>)> {
        let Some(text) = &self.cloud else { return Ok((None, None)) };
        match text.split_once('/') {
            None => Ok((Some(CloudTag::new(text)?), None)),
            Some((_, "")) => Err(invalid(format!("{text:?} has no region after its slash"))),
            Some((cloud, region)) => Ok((Some(CloudTag::new(cloud)?), Some(region.into()))),
        }
    }
}

impl<T: Into<String>> From<T> for AddModel {
    fn from(name: T) -> Self {
        Self::new(name)
    }
}

impl Controller {
    /// Adds a model, and connects to it.
    ///
    /// Before Juju 4, a connection from the CLI's [`Store`](crate::Store) gives the model the user's public SSH keys, as
    /// `juju add-model` does, unless the options set `authorized-keys`.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). A malformed name or an unknown setting
    /// is [`InvalidInput`](crate::ErrorKind::InvalidInput). If the model is added but cannot be opened, the error says
    /// so and [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddModel;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let model = controller.add_model(AddModel::new("shop").config("logging-config", "<root>=INFO")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_model(&self, options: impl Into<AddModel>) -> Result<Model> {
        let options = options.into();
        let tag = self.create_model(&options).await?;
        self.open_new_model(&tag, &options).await
    }

    pub(super) async fn create_model(&self, options: &AddModel) -> Result<ModelTag> {
        check_model_name(&options.name)?;
        let owner = match &options.owner {
            Some(owner) => UserTag::new(owner)?,
            None => self.logged_in_user()?,
        };
        let mut args = ModelCreateArgs::default().with_name(&options.name).with_config(options.read_config().await?);
        args.config
            .keys()
            .try_for_each(|key| check_key(key).and(check_model_key(&self.connection().release(), key)))?;
        self.add_ssh_keys(&mut args.config).await?;
        (args.cloud_tag, args.region) = options.cloud_and_region()?;
        if let (Some(name), None) = (&args.cloud_tag, &args.region)
            && let Some(cloud) = self.only_cloud_with_region(name.id()).await
        {
            (args.cloud_tag, args.region) = (Some(cloud), Some(name.id().into()));
        }
        let manager = self.connection().model_manager()?;
        args.credential =
            self.choose_credential(args.cloud_tag.as_ref(), &owner, options.credential.as_deref()).await?;
        args.cloud_tag = args.cloud_tag.or_else(|| args.credential.as_ref().map(CloudCredentialTag::cloud));
        if takes_qualifier(&manager.versions()) {
            args.qualifier = owner.id().into();
        } else {
            args.owner_tag = owner;
        }
        let created = retry_briefly(|| manager.create_model(&args), lost_model_race).await?;
        ModelTag::new(created.uuid).map_err(|error| Error::new(ErrorKind::BadReply, error))
    }

    /// Returns the controller's only cloud, if `name` is not its name but that of one of its regions.
    async fn only_cloud_with_region(&self, name: &str) -> Option<CloudTag> {
        // If this fails, the name is taken for a cloud's, and the controller has the last word.
        let clouds = self.connection().cloud().ok()?.__optional().clouds().await.ok()?;
        let (tag, cloud) = only(clouds.into_iter().collect())?;
        (tag.id() != name && cloud.regions.iter().any(|region| region.name == name)).then_some(tag)
    }

    /// Adds the keys that `juju add-model` would, if this connection came from the CLI's store.
    async fn add_ssh_keys(&self, config: &mut Map<Value>) -> Result<()> {
        let is_wanted = self.connection().release().has_ssh_keys_in_config() && !config.contains_key(SSH_KEYS);
        let Some(origin) = self.connection().config().origin.clone().filter(|_| is_wanted) else { return Ok(()) };
        let keys = off_thread(move || origin.ssh_keys()).await?;
        if !keys.is_empty() {
            config.insert(SSH_KEYS, keys.into());
        }
        Ok(())
    }

    /// Finishes what [`create_model`](Self::create_model) began. The model exists whether or not this fails.
    pub(super) async fn open_new_model(&self, tag: &ModelTag, options: &AddModel) -> Result<Model> {
        let failed = |what: &str, error: Error| {
            error.context(format!("added the model {}, but {what}", options.name)).with_applied(true)
        };
        if let Some(owner) = options.owner.as_deref().filter(|_| !self.connection().release().grants_owner_access()) {
            self.hand_over(tag, owner).await.map_err(|error| failed(&format!("cannot give it to {owner}"), error))?;
        }
        self.open_model(tag.id()).await.map_err(|error| failed("cannot open it", error))
    }

    /// A qualifier is only part of the name, and returns its user no access.
    async fn hand_over(&self, model: &ModelTag, owner: &str) -> Result<()> {
        let owner = UserTag::new(owner)?;
        let users = self.model_info(model.id()).await?.users;
        if users.iter().any(|user| user.user == owner.id() && user.access == Access::Admin) {
            return Ok(());
        }
        self.grant(owner.id(), Grant::model(model.id(), Access::Admin)).await
    }

    /// With none, the controller uses its own credential for its owner, and none for anybody else.
    async fn choose_credential(
        &self,
        cloud: Option<&CloudTag>,
        owner: &UserTag,
        name: Option<&str>,
    ) -> Result<Option<CloudCredentialTag>> {
        let clouds = || async { self.connection().cloud()?.clouds().await };
        let cloud = match cloud {
            Some(cloud) => Some(cloud.clone()),
            None => match retry_briefly(clouds, Error::is_not_found).await {
                // Juju 4.1 refuses the whole list to a user who lacks access to one cloud in it.
                Err(error) if error.kind() == ErrorKind::Refused => None,
                clouds => only(clouds?.keys().cloned().collect()),
            },
        };
        match (cloud, name) {
            (Some(cloud), Some(name)) => credential_tag(cloud.id(), owner, name).map(Some),
            (None, Some(name)) => Err(invalid(format!("say which cloud the credential {name:?} is for, with `cloud`"))),
            (Some(cloud), None) => {
                let query = UserCloud::default().with_user_tag(owner.clone()).with_cloud_tag(cloud);
                Ok(only(self.connection().cloud()?.user_credentials([query]).one().await?))
            }
            (None, None) => Ok(None),
        }
    }
}

fn only<T>(items: Vec<T>) -> Option<T> {
    <[T; 1]>::try_from(items).ok().map(|[item]| item)
}
