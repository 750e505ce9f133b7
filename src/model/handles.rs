//! Handles for the applications, units and machines of a model.

use std::fmt;

use super::Deployed;
use crate::Result;
use crate::error::not_found;
use crate::model::Model;
use crate::names::LEADER_SUFFIX;
use crate::options::StrOr;
use crate::tags::{ApplicationTag, MachineTag, UnitTag};
use crate::types::{Placement, RelationEnd, Text};

/// Making a handle checks the form of its name and asks the controller nothing.
impl Model {
    /// Returns a handle for the application with this name.
    ///
    /// # Errors
    ///
    /// A malformed name is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.application("postgresql")?.scale(3).await?;
    /// # Ok(()) }
    /// ```
    pub fn application(&self, name: impl AsRef<str>) -> Result<Application> {
        Ok(Application { model: self.clone(), tag: ApplicationTag::new(name)? })
    }

    /// Returns a handle for the unit with this name: `db/0`, or `db/leader` for whichever unit leads when the handle is
    /// used.
    ///
    /// # Errors
    ///
    /// A malformed name is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.unit("postgresql/leader")?.run("create-backup").await?;
    /// # Ok(()) }
    /// ```
    pub fn unit(&self, name: impl AsRef<str>) -> Result<Unit> {
        let name = name.as_ref();
        if let Some(application) = name.strip_suffix(LEADER_SUFFIX) {
            return Ok(self.application(application)?.leader());
        }
        let tag = UnitTag::new(name)?;
        let application = Application { model: self.clone(), tag: tag.application() };
        Ok(Unit { application, name: name.into(), tag: Some(tag) })
    }

    /// Returns a handle for the machine or container with this id, such as `3` or `3/lxd/0`.
    ///
    /// # Errors
    ///
    /// A malformed id is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.machine("3")?.exec("uptime").await?;
    /// # Ok(()) }
    /// ```
    pub fn machine(&self, id: impl AsRef<str>) -> Result<Machine> {
        Ok(Machine { model: self.clone(), tag: MachineTag::new(&id)?, id: id.as_ref().into() })
    }
}

/// An application in a [`Model`].
#[derive(Clone, Debug)]
pub struct Application {
    model: Model,
    tag: ApplicationTag,
}

impl Application {
    /// Returns the model that it is in.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Returns its name.
    pub fn name(&self) -> &str {
        self.tag.id()
    }

    /// Returns its tag, for calling facades directly.
    pub fn tag(&self) -> &ApplicationTag {
        &self.tag
    }

    /// Returns whichever unit leads when the handle is used.
    pub fn leader(&self) -> Unit {
        Unit { application: self.clone(), name: format!("{}{LEADER_SUFFIX}", self.name()).into(), tag: None }
    }

    async fn leader_tag(&self) -> Result<UnitTag> {
        let name = match self.model.connection.application()?.leader(&self.tag).await {
            Err(error) if error.is_unsupported() => {
                let status = self.model.status_without_storage().await?;
                status.units_of(self.name()).find(|(_, unit)| unit.leader).map(|(name, _)| name.into())
            }
            answer => Some(answer?).filter(|name| !name.is_empty()),
        };
        let none = || not_found(format!("application {:?} has no leader", self.name()));
        Ok(UnitTag::new(name.ok_or_else(none)?)?)
    }
}

/// A unit in a [`Model`], or the leader of an application.
#[derive(Clone, Debug)]
pub struct Unit {
    application: Application,
    name: Text,
    /// None for the leader.
    pub(crate) tag: Option<UnitTag>,
}

impl Unit {
    /// Returns the model that it is in.
    pub fn model(&self) -> &Model {
        &self.application.model
    }

    /// Returns the application that it belongs to.
    pub fn application(&self) -> &Application {
        &self.application
    }

    /// Returns its name as it was given, such as `db/0` or `db/leader`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns its tag, for calling facades directly. For a leader, this asks the controller which unit that is now.
    ///
    /// # Errors
    ///
    /// The leader of an application that has none is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// println!("{} leads", application.leader().tag().await?.id());
    /// # Ok(()) }
    /// ```
    pub async fn tag(&self) -> Result<UnitTag> {
        match &self.tag {
            Some(tag) => Ok(tag.clone()),
            None => self.application.leader_tag().await,
        }
    }
}

/// A machine or container in a [`Model`].
#[derive(Clone, Debug)]
pub struct Machine {
    model: Model,
    tag: MachineTag,
    id: Text,
}

impl Machine {
    /// Returns the model that it is in.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Returns its id, such as `3` or `3/lxd/0`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Returns its tag, for calling facades directly.
    pub fn tag(&self) -> &MachineTag {
        &self.tag
    }
}

/// Lets a handle stand for its name, in an argument or a format string.
macro_rules! named {
    ($($handle:ty: $name:ident),*) => {$(
        impl AsRef<str> for $handle {
            fn as_ref(&self) -> &str {
                self.$name()
            }
        }

        impl fmt::Display for $handle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.$name())
            }
        }
    )*};
}

named!(Application: name, Deployed: name, Unit: name, Machine: id);

impl StrOr<RelationEnd> for Application {}
impl StrOr<RelationEnd> for Deployed {}
impl StrOr<Placement> for Machine {}
