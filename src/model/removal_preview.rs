//! Asks what a removal would take with it, as the CLI's `--dry-run` does.

use super::{Application, Machine, Remove, Unit};
use crate::Result;
use crate::types::{
    DestroyApplicationInfo, DestroyApplicationParams, DestroyMachineInfo, DestroyMachinesParams, DestroyUnitInfo,
    DestroyUnitParams,
};

impl Application {
    /// Returns the units and the storage that [`remove`](Self::remove) would destroy or detach, and removes nothing.
    ///
    /// # Errors
    ///
    /// Juju refuses one that does not exist. On Juju 2 this is [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// println!("{:?}", application.preview_removal(&Default::default()).await?.destroyed_units);
    /// # Ok(()) }
    /// ```
    pub async fn preview_removal(&self, how: &Remove) -> Result<DestroyApplicationInfo> {
        let mut args = DestroyApplicationParams::default().with_application_tag(self.tag().clone()).with_dry_run(true);
        args.destroy_storage = how.destroy_storage;
        self.model().connection.application()?.destroy_application([args]).one().await
    }
}

impl Unit {
    /// Returns the storage that [`remove`](Self::remove) would destroy or detach, and removes nothing.
    ///
    /// # Errors
    ///
    /// Juju refuses one that does not exist. On Juju 2 this is [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// println!("{:?}", unit.preview_removal(&Default::default()).await?.detached_storage);
    /// # Ok(()) }
    /// ```
    pub async fn preview_removal(&self, how: &Remove) -> Result<DestroyUnitInfo> {
        let mut args = DestroyUnitParams::default().with_unit_tag(self.tag().await?).with_dry_run(true);
        args.destroy_storage = how.destroy_storage;
        self.model().connection.application()?.destroy_unit([args]).one().await
    }
}

impl Machine {
    /// Returns the containers, units and storage that a forced [`remove`](Self::remove) would take, and removes nothing.
    ///
    /// # Errors
    ///
    /// Juju refuses one that does not exist. On Juju 2 this is [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// println!("{:?}", machine.preview_removal().await?.destroyed_units);
    /// # Ok(()) }
    /// ```
    pub async fn preview_removal(&self) -> Result<DestroyMachineInfo> {
        let args = DestroyMachinesParams::default().with_machine_tags([self.tag().clone()]).with_dry_run(true);
        self.model().connection.machine_manager()?.destroy_machine_with_params(&args).one().await
    }
}
