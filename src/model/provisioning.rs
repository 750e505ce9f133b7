//! The base of future machines, and machines that failed to start.

use super::{Application, Machine};
use crate::Result;
use crate::compat::series_of;
use crate::error::{invalid, not_found, unsupported};
use crate::options::StrOr;
use crate::tags::Tag;
use crate::types::{Base, RetryProvisioningArgs, UpdateChannelArg};

/// The options of [`Application::set_base`]. A base, or a string for one, converts into this.
#[derive(Clone, Debug)]
#[must_use]
pub struct SetBase {
    base: String,
    force: bool,
}

impl SetBase {
    /// Moves to a base such as `ubuntu@24.04`.
    pub fn new(base: impl StrOr<Base>) -> Self {
        Self { base: base.to_string(), force: false }
    }

    /// Proceeds even if the charm does not support the base.
    pub fn force(self) -> Self {
        Self { force: true, ..self }
    }
}

impl<B: StrOr<Base>> From<B> for SetBase {
    fn from(base: B) -> Self {
        Self::new(base)
    }
}

impl Application {
    /// Sets the base of the machines for its future units. Existing units stay as they are.
    ///
    /// # Errors
    ///
    /// A base that the charm does not support is [`Refused`](crate::ErrorKind::Refused) without [`SetBase::force`], and
    /// one of another operating system is [`InvalidInput`](crate::ErrorKind::InvalidInput). This is
    /// [unsupported](crate::Error::is_unsupported) on Juju 4.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.set_base("ubuntu@24.04").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_base(&self, base: impl Into<SetBase>) -> Result<()> {
        let SetBase { base, force } = base.into();
        let (base, release): (Base, _) = (base.parse()?, self.model().release());
        if !release.can_set_application_base() {
            return Err(unsupported("Juju 4 cannot change an application's base; deploy it again on the new one"));
        }
        let mut args = UpdateChannelArg::default().with_tag(Tag::from(self.tag())).with_force(force);
        if release.uses_series() {
            args.series = series_of(&base)?.into();
        } else {
            // Only the channel is sent, and Juju takes it for one of the present system.
            let current = self.info().await?.base;
            if current.name != base.name {
                return Err(invalid(format!("{self} runs on {current}, and cannot move to another operating system")));
            }
            args.channel = base.channel;
        }
        let facade = self.model().connection.application()?;
        if facade.supports(crate::facades::Application::UPDATE_APPLICATION_BASE) {
            facade.update_application_base([args]).one().await
        } else {
            facade.update_application_series([args]).one().await
        }
    }
}

impl Machine {
    /// Has the controller try again to start this machine, after the cloud failed to.
    ///
    /// # Errors
    ///
    /// A machine that does not exist is [not found](crate::Error::is_not_found), and one that has not failed is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// machine.retry_provisioning().await?;
    /// # Ok(()) }
    /// ```
    pub async fn retry_provisioning(&self) -> Result<()> {
        // Juju lists only the failures, and passes over a machine that it does not have.
        if self.model().lacks(&self.tag().into()).await {
            return Err(not_found(format!("machine {self} not found")));
        }
        let args = RetryProvisioningArgs::default().with_machines([self.tag()]);
        self.model().connection.machine_manager()?.retry_provisioning(&args).await?.into_iter().collect()
    }
}
