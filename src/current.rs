//! Connects to what the CLI's store says is current.

use crate::Result;
use crate::controller::Controller;
use crate::model::Model;
use crate::store::Store;

impl Model {
    /// Connects to the model that `juju status` would use.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig) if the CLI has no current model, and otherwise as
    /// [`Connection::connect`](crate::Connection::connect) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Model;
    /// # async fn example() -> juju_api::Result<()> {
    /// let model = Model::connect_current().await?;
    /// # Ok(()) }
    /// ```
    pub async fn connect_current() -> Result<Self> {
        Self::connect(Store::from_env()?.current_model()?).await
    }
}

impl Controller {
    /// Connects to the controller that `juju models` would use.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig) if the CLI has no current controller, and
    /// otherwise as [`Connection::connect`](crate::Connection::connect) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Controller;
    /// # async fn example() -> juju_api::Result<()> {
    /// let controller = Controller::connect_current().await?;
    /// # Ok(()) }
    /// ```
    pub async fn connect_current() -> Result<Self> {
        Self::connect(Store::from_env()?.current_controller()?).await
    }
}
