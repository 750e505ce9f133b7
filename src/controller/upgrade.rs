//! Upgrades of Juju itself: first the controller, and then each model's agents.
//!
//! ```no_run
//! use juju_api::controller::upgrade::Upgrade;
//!
//! # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
//! match controller.upgrade_model("shop", Upgrade::new()).await? {
//!     Some(version) => println!("its agents are moving to {version}"),
//!     None => println!("it is up to date"),
//! }
//! # Ok(()) }
//! ```

use std::fmt::Display;

use super::Controller;
use crate::Result;
use crate::error::{invalid, unsupported};
use crate::tags::ModelTag;
use crate::types::{ModelInfo, UpgradeModelParams, Version};

/// The options of [`Controller::upgrade_controller`] and [`Controller::upgrade_model`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Upgrade {
    version: Option<String>,
    args: UpgradeModelParams,
}

impl Upgrade {
    /// Upgrades the controller to the newest patch of its release, or a model to the controller's version.
    pub fn new() -> Self {
        Self::default()
    }

    /// Upgrades to this version, such as `3.6.12`.
    pub fn to(self, version: impl Display) -> Self {
        Self { version: Some(version.to_string()), ..self }
    }

    /// Takes the agents from this stream, such as `proposed`. The default is the model's `agent-stream`.
    pub fn stream(mut self, stream: impl AsRef<str>) -> Self {
        self.args.agent_stream = Some(stream.as_ref().into());
        self
    }

    /// Runs the checks and chooses the version, but changes nothing.
    pub fn dry_run(mut self) -> Self {
        self.args.dry_run = Some(true);
        self
    }

    /// Upgrades even if some agents have not finished an earlier upgrade. Juju 4 cannot.
    pub fn ignore_agent_versions(mut self) -> Self {
        self.args.ignore_agent_versions = Some(true);
        self
    }
}

/// Upgrades.
impl Controller {
    /// Starts upgrading the controller, and returns the version that it moves to, or `None` if it is up to date.
    ///
    /// The controller then restarts, and connections log in again by themselves.
    ///
    /// # Errors
    ///
    /// A version for which the controller finds no agents is [not found](crate::Error::is_not_found). One that is older
    /// than the controller is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::controller::upgrade::Upgrade;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.upgrade_controller(Upgrade::new().to("3.6.12")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn upgrade_controller(&self, options: Upgrade) -> Result<Option<Version>> {
        self.upgrade(self.model_info(self.own_model().await?.id()).await?, options).await
    }

    /// Starts upgrading a model's agents, and returns the version that they move to, or `None` if it is up to date.
    ///
    /// # Errors
    ///
    /// The controller's own model is [`InvalidInput`](crate::ErrorKind::InvalidInput), and so is a version that is
    /// older than the model's. One that is newer than the controller is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::controller::upgrade::Upgrade;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.upgrade_model("shop", Upgrade::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn upgrade_model(&self, model: impl AsRef<str>, options: Upgrade) -> Result<Option<Version>> {
        let info = self.model_info(model).await?;
        if info.is_controller {
            return Err(invalid("this is the controller's own model; use `upgrade_controller`"));
        }
        // Without a version, Juju 2 looks for a newer one than the controller may have.
        let version = options.version.or_else(|| Some(self.connection.server_version()?.to_string()));
        self.upgrade(info, Upgrade { version, ..options }).await
    }

    async fn upgrade(&self, model: ModelInfo, options: Upgrade) -> Result<Option<Version>> {
        let mut args = options.args.with_model_tag(ModelTag::new(&model.uuid)?);
        if args.ignore_agent_versions.is_some() && !self.connection.release().can_ignore_agent_versions() {
            return Err(unsupported("Juju 4 would not honour `ignore_agent_versions`"));
        }
        let current = model.agent_version.unwrap_or_default();
        if let Some(text) = options.version {
            let malformed = |_| invalid(format!("{text:?} is not a version of Juju, such as 3.6.12"));
            args.target_version = text.parse().map_err(malformed)?;
            // Juju 2 and 3 call a downgrade "up to date".
            let mut release = current.clone();
            release.build = 0;
            if args.target_version < release {
                return Err(invalid(format!("{} runs {current}, and cannot go back to {text}", model.name)));
            }
            if args.target_version <= current {
                return Ok(None);
            }
        }
        match self.connection.model_upgrader()?.upgrade_model(&args).await {
            Err(error) if error.is_already_exists() => Ok(None),
            chosen => Ok(Some(chosen?).filter(|chosen| *chosen != current)),
        }
    }
}
