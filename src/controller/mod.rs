//! A controller, with its models, users, clouds, credentials and offers.
//!
//! The operations are methods of [`Controller`], or of a `Model` where they use an offer. The other types here are their
//! options and results.
//!
//! ```no_run
//! use juju_api::controller::{AddUser, Controller, Grant};
//!
//! # async fn example() -> juju_api::Result<()> {
//! let controller = Controller::connect_current().await?;
//! let model = controller.add_model("shop").await?;
//! controller.add_user(AddUser::new("ann", "correct horse")).await?;
//! controller.grant("ann", Grant::model("shop", "write")).await?;
//! # Ok(()) }
//! ```

mod add_model;
pub mod backups;
mod cloud_credentials;
mod clouds;
mod consume;
pub mod destroy;
mod destroy_model;
mod grants;
pub mod high_availability;
mod integrate;
mod invitations;
pub mod migration;
mod models;
mod offers;
mod report;
pub mod secret_backends;
mod settings;
mod temporary;
pub mod upgrade;
mod users;

pub use self::add_model::AddModel;
pub use self::cloud_credentials::AddCredential;
pub use self::clouds::AddCloud;
pub use self::consume::Consume;
pub use self::grants::Grant;
pub use self::invitations::InviteUser;
pub use self::offers::Offer;
pub use self::report::ModelReport;
pub use self::temporary::TemporaryModel;
pub use self::users::AddUser;
use crate::connection::{Config, Connection};
use crate::model::Model;
use crate::{Error, ErrorKind, Result};

/// A controller. Clones share one [`Connection`].
#[derive(Clone, Debug)]
pub struct Controller {
    connection: Connection,
}

impl Controller {
    /// Connects to the controller itself, even if the configuration names a model.
    ///
    /// # Errors
    ///
    /// Fails as [`Connection::connect`] does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Controller, Store};
    /// # async fn example() -> juju_api::Result<()> {
    /// let controller = Controller::connect(Store::from_env()?.controller("production")?).await?;
    /// # Ok(()) }
    /// ```
    pub async fn connect(config: Config) -> Result<Self> {
        Self::new(Connection::connect(config.without_model()).await?)
    }

    /// Wraps an open connection to a controller.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidInput`](crate::ErrorKind::InvalidInput) if the connection is to a model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Controller;
    /// # fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let controller = Controller::new(connection)?;
    /// # Ok(()) }
    /// ```
    pub fn new(connection: Connection) -> Result<Self> {
        if connection.model_tag().is_some() {
            let message = "this connection is to a model; `Connection::open_controller` opens one to its controller";
            return Err(Error::msg(ErrorKind::InvalidInput, message));
        }
        Ok(Self { connection })
    }

    /// Returns the connection, for calling facades directly.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }
}

impl Model {
    /// Opens a connection to the model's controller, as the same user.
    ///
    /// # Errors
    ///
    /// Fails as [`Connection::connect`] does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let offers = model.open_controller().await?.offers().await?;
    /// # Ok(()) }
    /// ```
    pub async fn open_controller(&self) -> Result<Controller> {
        Controller::new(self.connection().open_controller().await?)
    }
}
