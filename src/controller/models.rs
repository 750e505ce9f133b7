//! Listing, adding, opening and destroying models.

use serde::Serialize;

use super::cloud_credentials::credential_tag;
use super::{Controller, Grant};
use crate::error::{invalid, unsupported};
use crate::model::{Model, Remove};
use crate::names::ModelName;
use crate::options::Values;
use crate::retry::{despite_races, list_despite_removals};
use crate::tags::{CloudCredentialTag, CloudTag, ModelTag, UserTag, check_model_name};
use crate::types::{
    Access, DestroyModelParams, ErrorCode, ModelCreateArgs, ModelInfo, ModelSummariesRequest, ModelSummary,
    ServerError, StorageFilter, Text, UserCloud,
};
use crate::{Error, ErrorKind, Result};

/// The first version of `ModelManager` that takes a qualifier in place of an owner.
const TAKES_QUALIFIER: u32 = 11;

/// The options of [`Controller::add_model`]. A name alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddModel {
    pub(super) name: String,
    cloud: Option<String>,
    credential: Option<String>,
    owner: Option<String>,
    config: Values,
}

impl AddModel {
    /// A model with this name, on the controller's own cloud.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), cloud: None, credential: None, owner: None, config: Values::default() }
    }

    /// Where it runs: `cloud` or `cloud/region`.
    pub fn cloud(mut self, cloud: impl Into<String>) -> Self {
        self.cloud = Some(cloud.into());
        self
    }

    /// The name of a credential that the owner has on the controller. The default is their only one for the cloud.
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

    /// How [`Controller::open_model`] would name it.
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

/// Models. Each is named as `[owner/]name`, or by its UUID.
impl Controller {
    /// Every model that the user can see, by owner and name. `qualifier` holds the owner on every release.
    pub async fn models(&self) -> Result<Vec<ModelSummary>> {
        list_despite_removals(|| self.list_summaries()).await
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
                    fill_qualifier(&mut model.qualifier, &model.owner_tag);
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

    /// A model's cloud, credential, life, users and machines. `qualifier` holds the owner on every release.
    pub async fn model_info(&self, model: impl AsRef<str>) -> Result<ModelInfo> {
        let tag = self.find_model(model.as_ref()).await?;
        let mut info = self.connection().model_manager()?.model_info([tag]).one().await?;
        fill_qualifier(&mut info.qualifier, &info.owner_tag);
        Ok(info)
    }

    /// Adds a model, and connects to it.
    pub async fn add_model(&self, options: impl Into<AddModel>) -> Result<Model> {
        let options = options.into();
        let tag = self.create_model(&options).await?;
        self.open_new_model(&tag, &options).await
    }

    /// Connects to a model, as the same user.
    pub async fn open_model(&self, model: impl AsRef<str>) -> Result<Model> {
        let tag = self.find_model(model.as_ref()).await?;
        Model::new(self.connection().open_model(&tag).await?)
    }

    /// Destroys a model and all that runs in it.
    ///
    /// A model with persistent storage is refused, unless the options say to destroy or to release that.
    /// Juju 4 cannot release any, so there a model with storage of any kind needs [`Remove::destroy_storage`].
    pub async fn destroy_model(&self, model: impl AsRef<str>, options: Remove) -> Result<()> {
        let model = model.as_ref();
        let tag = self.find_model(model).await?;
        if self.is_juju_4() && options.destroy_storage != Some(true) {
            self.check_has_no_storage(&tag, &options).await?;
        }
        let mut params = DestroyModelParams::default().with_model_tag(tag.clone());
        (params.destroy_storage, params.force) = (options.destroy_storage, options.force.then_some(true));
        let destroyed = self.connection().model_manager()?.destroy_models([params]).one().await;
        destroyed.map_err(|error| match error.code() {
            Some(ErrorCode::HasPersistentStorage) => error.context("choose `destroy_storage` or `release_storage`"),
            _ => error,
        })?;
        options.until_gone(self.connection(), format!("the model {model}"), || self.remains_of(&tag)).await
    }

    /// Juju 4 destroys a model's storage whatever the request says.
    async fn check_has_no_storage(&self, model: &ModelTag, options: &Remove) -> Result<()> {
        let list = async {
            let storage = self.connection().open_model(model).await?.storage()?;
            storage.list_storage_details([StorageFilter::default()]).one().await
        };
        let storage = list.await.map_err(|error| error.context("without `destroy_storage`, looking for storage"))?;
        let Some(first) = storage.first() else { return Ok(()) };
        let id = first.storage_tag.id();
        let message =
            format!("the model has storage, such as {id}, which Juju 4 cannot release; say `destroy_storage`");
        Err(match options.destroy_storage {
            None => ServerError::new(ErrorCode::HasPersistentStorage, message).into(),
            Some(_) => unsupported(message),
        })
    }

    pub(super) fn is_juju_4(&self) -> bool {
        self.connection().release().major >= 4
    }

    /// Whether a model is gone is read from the list, since Juju 3 answers a question about it with `permission denied`.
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

    pub(super) async fn find_model(&self, reference: &str) -> Result<ModelTag> {
        let name = ModelName::parse(reference)?;
        match name.as_tag() {
            Some(tag) => Ok(tag),
            None => name.look_up(self.connection()).await,
        }
    }

    pub(super) async fn create_model(&self, options: &AddModel) -> Result<ModelTag> {
        check_model_name(&options.name)?;
        let owner = match &options.owner {
            Some(owner) => UserTag::new(owner)?,
            None => self.logged_in_user()?,
        };
        let mut args = ModelCreateArgs::default().with_name(&options.name).with_config(options.config.check()?);
        (args.cloud_tag, args.region) = options.cloud_and_region()?;
        let manager = self.connection().model_manager()?;
        args.credential =
            self.choose_credential(args.cloud_tag.as_ref(), &owner, options.credential.as_deref()).await?;
        args.cloud_tag = args.cloud_tag.or_else(|| args.credential.as_ref().map(CloudCredentialTag::cloud));
        if manager.versions().iter().any(|&version| version >= TAKES_QUALIFIER) {
            args.qualifier = owner.id().into();
        } else {
            args.owner_tag = owner;
        }
        let created = despite_races(|| manager.create_model(&args), lost_a_race).await?;
        ModelTag::new(created.uuid).map_err(|error| Error::new(ErrorKind::BadReply, error))
    }

    /// Finishes what [`create_model`](Self::create_model) began. The model exists whether or not this fails.
    pub(super) async fn open_new_model(&self, tag: &ModelTag, options: &AddModel) -> Result<Model> {
        let failed = |what: &str, error: Error| error.context(format!("added the model {}, but {what}", options.name));
        if let Some(owner) = options.owner.as_deref().filter(|_| self.is_juju_4()) {
            self.hand_over(tag, owner).await.map_err(|error| failed(&format!("cannot give it to {owner}"), error))?;
        }
        self.open_model(tag.id()).await.map_err(|error| failed("cannot open it", error))
    }

    /// A qualifier is only part of the name, and gives its user no access.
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
            None => match despite_races(clouds, Error::is_not_found).await {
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

fn fill_qualifier(qualifier: &mut Text, owner: &UserTag) {
    if qualifier.is_empty() {
        *qualifier = owner.id().into();
    }
}

/// Before Juju 4, one of two models that are added at once may be refused like this, with nothing changed.
fn lost_a_race(error: &Error) -> bool {
    error.server_error().is_some_and(|refusal| refusal.message.ends_with("transaction aborted"))
}
