//! The controller's configuration, the defaults of new models, and what else it keeps for each model.

use serde::Serialize;

use super::Controller;
use super::cloud_credentials::credential_tag;
use crate::Result;
use crate::error::{not_found, some_of};
use crate::names::owner_of;
use crate::options::{Values, check_key, check_model_key};
use crate::tags::CloudTag;
use crate::types::{
    ChangeModelCredentialParams, ConfigMap, Map, ModelBlockInfo, ModelDefaultValues, ModelDefaults, ModelUnsetKeys,
    Text,
};

/// Settings.
impl Controller {
    /// Returns the controller's configuration.
    ///
    /// # Errors
    ///
    /// Fails if the controller cannot be reached. Any user may read it.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// println!("{}", controller.config().await?["controller-name"]);
    /// # Ok(()) }
    /// ```
    pub async fn config(&self) -> Result<ConfigMap> {
        self.connection.controller()?.controller_config().await
    }

    /// Sets these keys of the controller's configuration, and leaves the others as they are.
    ///
    /// # Errors
    ///
    /// An unknown key, one that is fixed at bootstrap, or a bad value is [`Refused`](crate::ErrorKind::Refused), and
    /// nothing is changed. Anybody but a superuser is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.set_config([("audit-log-max-backups", 20)]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_config(&self, values: impl IntoIterator<Item = (impl AsRef<str>, impl Serialize)>) -> Result<()> {
        let values = Values::from_iter(values).check()?;
        values.keys().try_for_each(|key| check_key(key))?;
        self.connection.controller()?.config_set(values).await
    }

    /// Returns the configuration that new models get on a cloud: Juju's own value of each key, the cloud's, and each
    /// region's.
    ///
    /// # Errors
    ///
    /// A cloud that does not exist is [not found](crate::Error::is_not_found). Anybody but a superuser is
    /// [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// println!("{}", controller.model_defaults("aws").await?["logging-config"].controller);
    /// # Ok(()) }
    /// ```
    pub async fn model_defaults(&self, cloud: impl AsRef<str>) -> Result<Map<ModelDefaults>> {
        let cloud = CloudTag::new(cloud)?;
        self.find_region(cloud.id()).await?;
        self.connection.model_manager()?.model_defaults_for_clouds([cloud]).one().await
    }

    /// Sets the configuration that new models get on a `cloud` or a `cloud/region`. Existing models stay as they are.
    ///
    /// # Errors
    ///
    /// A key that this release does not have is [`InvalidInput`](crate::ErrorKind::InvalidInput). A cloud or region
    /// that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.set_model_defaults("aws/eu-west-1", [("apt-mirror", "http://mirror.example")]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_model_defaults(
        &self,
        cloud: impl AsRef<str>,
        values: impl IntoIterator<Item = (impl AsRef<str>, impl Serialize)>,
    ) -> Result<()> {
        let mut args = ModelDefaultValues::default().with_config(Values::from_iter(values).check()?);
        args.config.keys().try_for_each(|key| self.check_model_key(key))?;
        (args.cloud_tag, args.cloud_region) = self.find_region(cloud.as_ref()).await?;
        self.connection.model_manager()?.set_model_defaults([args]).one().await
    }

    /// Removes these keys from the defaults of a `cloud` or a `cloud/region`.
    ///
    /// # Errors
    ///
    /// Fails as [`set_model_defaults`](Self::set_model_defaults) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.reset_model_defaults("aws/eu-west-1", ["apt-mirror"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn reset_model_defaults(
        &self,
        cloud: impl AsRef<str>,
        keys: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        let mut args = ModelUnsetKeys::default().with_keys(keys.into_iter().map(|key| Text::from(key.as_ref())));
        args.keys.iter().try_for_each(|key| self.check_model_key(key))?;
        (args.cloud_tag, args.cloud_region) = self.find_region(cloud.as_ref()).await?;
        self.connection.model_manager()?.unset_model_defaults([args]).one().await
    }

    /// Has a model use another of the caller's [credentials](Self::add_credential) for its cloud.
    ///
    /// # Errors
    ///
    /// A model or a credential that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.set_model_credential("shop", "rotated").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_model_credential(&self, model: impl AsRef<str>, credential: impl AsRef<str>) -> Result<()> {
        let info = self.model_info(model).await?;
        let credential = credential_tag(info.cloud_tag.id(), &self.logged_in_user()?, credential.as_ref())?;
        // Juju 2 and 3 take that for an error.
        if info.cloud_credential_tag == credential {
            return Ok(());
        }
        let change = ChangeModelCredentialParams::default().with_model_tag(self.find_model(&info.uuid).await?);
        self.connection.model_manager()?.change_model_credential([change.with_credential_tag(credential)]).one().await
    }

    /// Lists the models that have [blocks](crate::Model::block). `qualifier` holds the owner on every release.
    ///
    /// # Errors
    ///
    /// Anybody but a superuser is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for model in controller.blocked_models().await? {
    ///     println!("{}: {:?}", model.name, model.blocks);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn blocked_models(&self) -> Result<Vec<ModelBlockInfo>> {
        let mut models = self.connection.controller()?.list_blocked_models().await?;
        models.retain(|model| !model.blocks.is_empty());
        for model in &mut models {
            model.qualifier = owner_of(&model.qualifier, &model.owner_tag).into();
        }
        Ok(models)
    }

    /// Lifts every block in every model.
    ///
    /// # Errors
    ///
    /// Anybody but a superuser is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.unblock_all_models().await?;
    /// # Ok(()) }
    /// ```
    pub async fn unblock_all_models(&self) -> Result<()> {
        self.connection.controller()?.remove_blocks(true).await
    }

    fn check_model_key(&self, key: &str) -> Result<()> {
        check_key(key).and(check_model_key(&self.connection.release(), key))
    }

    /// Juju 2 and 3 would store defaults for a cloud or region that does not exist.
    async fn find_region(&self, place: &str) -> Result<(Option<CloudTag>, Option<Text>)> {
        let (cloud, region) = place.split_once('/').map_or((place, None), |(cloud, region)| (cloud, Some(region)));
        let cloud = CloudTag::new(cloud)?;
        let regions = self.connection.cloud()?.cloud([&cloud]).one().await?.regions;
        let known: Vec<_> = regions.iter().map(|region| region.name.as_str()).collect();
        match region {
            Some(region) if !known.contains(&region) => {
                Err(not_found(format!("region {region:?} not found; {} has: {}", cloud.id(), some_of(&known))))
            }
            _ => Ok((Some(cloud), region.map(Text::from))),
        }
    }
}
