//! The clouds that a controller can put models on.

use super::Controller;
use crate::Result;
use crate::error::invalid;
use crate::retry::retry_listing;
use crate::tags::CloudTag;
use crate::types::{AddCloudArgs, CloudDefinition, Map};

/// The options of [`Controller::add_cloud`].
#[derive(Clone, Debug)]
#[must_use]
pub struct AddCloud(AddCloudArgs);

impl AddCloud {
    /// A cloud with this name. Its definition needs at least a type and one kind of authentication.
    pub fn new(name: impl Into<String>, definition: CloudDefinition) -> Self {
        Self(AddCloudArgs::default().with_name(name.into()).with_cloud(definition))
    }

    /// Adds it even if Juju does not expect its type to work with the controller's own cloud.
    pub fn force(self) -> Self {
        Self(self.0.with_force(true))
    }
}

/// Clouds.
impl Controller {
    /// Returns the clouds that the user can see, by name.
    ///
    /// # Errors
    ///
    /// Juju 4.1 refuses the whole list as [unauthorized](crate::Error::is_unauthorized) if the user lacks access to one
    /// cloud.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for (name, cloud) in controller.clouds().await? {
    ///     println!("{name}: {}", cloud.r#type);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn clouds(&self) -> Result<Map<CloudDefinition>> {
        let facade = self.connection().cloud()?;
        let clouds = retry_listing(|| facade.clouds()).await?;
        Ok(clouds.into_iter().map(|(tag, cloud)| (tag.id().to_owned(), cloud)).collect())
    }

    /// Adds a cloud.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). A definition with no type or no auth
    /// type is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::types::CloudDefinition;
    /// # use juju_api::AddCloud;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let maas = CloudDefinition::default().with_type("maas").with_auth_types(["oauth1"]);
    /// controller.add_cloud(AddCloud::new("lab", maas.with_endpoint("http://192.0.2.9:5240/MAAS"))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_cloud(&self, options: AddCloud) -> Result<()> {
        check(&options.0)?;
        self.connection().cloud()?.add_cloud(&options.0).await
    }

    /// Replaces a cloud's definition.
    ///
    /// # Errors
    ///
    /// An unknown cloud is [not found](crate::Error::is_not_found). A definition with no type or no auth type is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// use juju_api::types::CloudDefinition;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let maas = CloudDefinition::default().with_type("maas").with_auth_types(["oauth1"]);
    /// controller.update_cloud("lab", maas.with_endpoint("http://192.0.2.10:5240/MAAS")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn update_cloud(&self, name: impl AsRef<str>, definition: CloudDefinition) -> Result<()> {
        let AddCloud(args) = AddCloud::new(name.as_ref(), definition);
        check(&args)?;
        self.connection().cloud()?.update_cloud([args]).one().await
    }

    /// Removes a cloud that no model uses, with its credentials.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the cloud is unknown or a model uses it.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.remove_cloud("lab").await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_cloud(&self, name: impl AsRef<str>) -> Result<()> {
        let tag = CloudTag::new(name)?;
        self.connection().cloud()?.remove_clouds([tag]).one().await
    }
}

fn check(args: &AddCloudArgs) -> Result<()> {
    CloudTag::new(&args.name)?;
    if args.cloud.r#type.is_empty() || args.cloud.auth_types.is_empty() {
        let name = &args.name;
        return Err(invalid(format!("the cloud {name} needs a type and auth types, such as \"maas\" and \"oauth1\"")));
    }
    Ok(())
}
