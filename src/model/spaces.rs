//! Network spaces, their subnets, and the binding of endpoints to them.
//!
//! ```no_run
//! use juju_api::model::spaces::Bind;
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! model.add_space("internal", ["192.0.2.0/24"]).await?;
//! model.application("db")?.bind(Bind::new().endpoint("replication", "internal")).await?;
//! # Ok(()) }
//! ```

use super::{Application, Model, Remove};
use crate::error::{invalid, not_found, precondition, some_of};
use crate::tags::{SpaceTag, SubnetTag};
use crate::types::{
    ApplicationMergeBindings, CreateSpaceParams, ErrorCode, Map, MoveSubnetsParam, RemoveSpaceParam, RenameSpaceParams,
    ShowSpaceResult, Space, Subnet, SubnetsFilters, Text,
};
use crate::{Error, Result};

/// The endpoint's name that stands for an application's default space.
const DEFAULT: &str = "";

/// The options of [`Application::bind`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Bind {
    bindings: Map<Text>,
    force: bool,
}

impl Bind {
    /// Returns options that bind nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Binds an endpoint to a space.
    pub fn endpoint(mut self, endpoint: impl AsRef<str>, space: impl AsRef<str>) -> Self {
        self.bindings.insert(endpoint.as_ref(), space.as_ref().into());
        self
    }

    /// Sets the application's default space. The endpoints that are in the old default space move with it.
    pub fn default_space(self, space: impl AsRef<str>) -> Self {
        self.endpoint(DEFAULT, space)
    }

    /// Binds even if some of the application's machines have no address in the space.
    pub fn force(self) -> Self {
        Self { force: true, ..self }
    }
}

/// The options of [`Model::move_subnets`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MoveSubnets {
    cidrs: Vec<Text>,
    space: String,
    force: bool,
}

impl MoveSubnets {
    /// Moves the subnets with these CIDRs to a space.
    pub fn new(cidrs: impl IntoIterator<Item = impl AsRef<str>>, space: impl Into<String>) -> Self {
        Self { cidrs: cidrs.into_iter().map(|cidr| cidr.as_ref().into()).collect(), space: space.into(), force: false }
    }

    /// Moves them even if that leaves a machine without a space that its constraints or its units' bindings need.
    pub fn force(self) -> Self {
        Self { force: true, ..self }
    }
}

/// Spaces and subnets.
impl Model {
    /// Lists the spaces by name, each with its subnets.
    ///
    /// # Errors
    ///
    /// A cloud that has no spaces is [unsupported](crate::Error::is_unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for space in model.spaces().await? {
    ///     println!("{}: {} subnets", space.name, space.subnets.len());
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn spaces(&self) -> Result<Vec<Space>> {
        let mut spaces = self.connection.spaces()?.list_spaces().await?.into_iter().collect::<Result<Vec<_>>>()?;
        spaces.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(spaces)
    }

    /// Returns a space with its subnets, the applications that are bound to it, and how many machines are in it.
    ///
    /// # Errors
    ///
    /// A space that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// println!("{:?}", model.space_info("internal").await?.applications);
    /// # Ok(()) }
    /// ```
    pub async fn space_info(&self, name: impl AsRef<str>) -> Result<ShowSpaceResult> {
        self.connection.spaces()?.show_space([SpaceTag::new(name)?]).one().await
    }

    /// Lists the subnets by CIDR, each with its space and zones.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for subnet in model.subnets().await? {
    ///     println!("{} is in {}", subnet.cidr, subnet.space_tag.id());
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn subnets(&self) -> Result<Vec<Subnet>> {
        let mut subnets = self.connection.subnets()?.list_subnets(&SubnetsFilters::default()).await?;
        subnets.sort_by(|a, b| a.cidr.cmp(&b.cidr));
        Ok(subnets)
    }

    /// Adds a space, and moves the subnets with these CIDRs into it. There may be none.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists), and a subnet that the model does not
    /// know is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.add_space("internal", ["192.0.2.0/24"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_space(
        &self,
        name: impl AsRef<str>,
        cidrs: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        let cidrs: Vec<Text> = cidrs.into_iter().map(|cidr| cidr.as_ref().into()).collect();
        let args = CreateSpaceParams::default().with_space_tag(SpaceTag::new(name)?).with_public(true);
        self.subnet_tags(&cidrs).await?;
        self.connection.spaces()?.create_spaces([args.with_cidrs(cidrs)]).one().await
    }

    /// Moves subnets to another space.
    ///
    /// # Errors
    ///
    /// A subnet or space that does not exist is [not found](crate::Error::is_not_found). A move that would break a
    /// constraint or a binding is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::spaces::MoveSubnets;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.move_subnets(MoveSubnets::new(["192.0.2.0/24"], "public")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn move_subnets(&self, options: MoveSubnets) -> Result<()> {
        let args = MoveSubnetsParam::default().with_space_tag(SpaceTag::new(&options.space)?).with_force(options.force);
        if options.cidrs.is_empty() {
            return Err(invalid("name at least one subnet to move"));
        }
        let args = args.with_subnets(self.subnet_tags(&options.cidrs).await?);
        self.connection.spaces()?.move_subnets([args]).one().await.map(drop)
    }

    /// Renames a space, also in the constraints and settings that name it.
    ///
    /// # Errors
    ///
    /// A space that does not exist is [not found](crate::Error::is_not_found), and a new name that is taken
    /// [already exists](crate::Error::is_already_exists).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.rename_space("internal", "storage").await?;
    /// # Ok(()) }
    /// ```
    pub async fn rename_space(&self, name: impl AsRef<str>, new_name: impl AsRef<str>) -> Result<()> {
        let args = RenameSpaceParams::default().with_from_space_tag(SpaceTag::new(name)?);
        let args = args.with_to_space_tag(SpaceTag::new(new_name)?);
        self.connection.spaces()?.rename_space([args]).one().await
    }

    /// Removes a space. Its subnets go back to `alpha`.
    ///
    /// # Errors
    ///
    /// A space that bindings, constraints or the controller's settings name is
    /// [`Refused`](crate::ErrorKind::Refused), and the error lists them. [`Remove::force`]
    /// removes it anyway.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.remove_space("internal", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_space(&self, name: impl AsRef<str>, how: Remove) -> Result<()> {
        let tag = SpaceTag::new(name)?;
        how.refuse_storage("a space")?;
        let args = RemoveSpaceParam::default().with_space(&tag).with_force(how.force);
        self.connection.spaces()?.remove_space([args]).one().await?;
        // Juju 4 reports success for the controller's management space, which not even force removes.
        let remains = async || Ok::<_, Error>(self.spaces().await?.iter().any(|space| space.name == tag.id()));
        if how.force && remains().await.map_err(|error| error.with_applied(true))? {
            return Err(precondition(ErrorCode::BadRequest, format!("the controller needs the space {:?}", tag.id())));
        }
        Ok(())
    }

    /// Has the controller read the spaces and subnets from the cloud again.
    ///
    /// # Errors
    ///
    /// A cloud that has no networking is [unsupported](crate::Error::is_unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.reload_spaces().await?;
    /// # Ok(()) }
    /// ```
    pub async fn reload_spaces(&self) -> Result<()> {
        self.connection.spaces()?.reload_spaces().await
    }

    /// Returns every subnet that has one of these CIDRs. Several networks of a cloud may have the same.
    async fn subnet_tags(&self, cidrs: &[Text]) -> Result<Vec<SubnetTag>> {
        if cidrs.is_empty() {
            return Ok(Vec::new());
        }
        let mut tags = Vec::new();
        for (cidr, found) in cidrs.iter().zip(self.connection.subnets()?.subnets_by_cidr(cidrs.to_vec()).await?) {
            let found = found?;
            if found.is_empty() {
                let known: Vec<_> = self.subnets().await?.into_iter().map(|subnet| subnet.cidr).collect();
                return Err(not_found(format!("subnet {cidr:?} not found; the model has: {}", some_of(&known))));
            }
            for subnet in found {
                tags.push(SubnetTag::new(subnet.id.unwrap_or_default())?);
            }
        }
        Ok(tags)
    }
}

impl Application {
    /// Binds endpoints to spaces, and leaves the other bindings as they are.
    ///
    /// # Errors
    ///
    /// An endpoint that the charm lacks is [`InvalidInput`](crate::ErrorKind::InvalidInput), and a space that does not
    /// exist is [not found](crate::Error::is_not_found). A space in which one of the application's machines has no
    /// address is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::spaces::Bind;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.bind(Bind::new().default_space("internal").endpoint("website", "public")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn bind(&self, options: Bind) -> Result<()> {
        let Bind { mut bindings, force } = options;
        if bindings.is_empty() {
            return Err(invalid("name an endpoint or the default space to bind"));
        }
        let (info, spaces) = tokio::try_join!(self.info(), self.model().spaces())?;
        let (current, spaces): (_, Vec<_>) = (info.endpoint_bindings, spaces.iter().map(|it| &it.name).collect());
        for (endpoint, space) in &bindings {
            if endpoint != DEFAULT && !current.contains_key(endpoint) {
                let known: Vec<_> = current.keys().filter(|name| *name != DEFAULT).collect();
                return Err(invalid(format!("{self} has no endpoint {endpoint:?}; it has: {}", some_of(&known))));
            }
            if !spaces.contains(&space) {
                return Err(not_found(format!("space {space:?} not found; the model has: {}", some_of(&spaces))));
            }
        }
        if let Some(default) = bindings.get(DEFAULT).cloned() {
            let followers = current.iter().filter(|(_, space)| Some(*space) == current.get(DEFAULT));
            let followers: Vec<_> = followers.filter(|(endpoint, _)| !bindings.contains_key(endpoint)).collect();
            bindings.extend(followers.into_iter().map(|(endpoint, _)| (endpoint, &default)));
        }
        let args = ApplicationMergeBindings::default().with_application_tag(self.tag());
        let args = args.with_bindings(bindings).with_force(force);
        self.model().record_other_change();
        self.model().connection.application()?.merge_bindings([args]).one().await
    }
}
