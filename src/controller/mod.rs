//! A controller, and what it holds beside its models' contents.

mod add_model;
mod cloud_credentials;
mod clouds;
mod consume;
mod destroy_model;
mod grants;
mod models;
mod offers;
mod report;
mod temporary;
mod users;

pub use self::add_model::AddModel;
pub use self::cloud_credentials::AddCredential;
pub use self::clouds::AddCloud;
pub use self::consume::Consume;
pub use self::grants::Grant;
pub use self::offers::Offer;
pub use self::report::ModelReport;
pub use self::temporary::TemporaryModel;
pub use self::users::AddUser;
use crate::connection::{Config, Connection};
use crate::model::Model;
use crate::store::Store;
use crate::{Error, ErrorKind, Result};

/// A controller. Clones share one [`Connection`].
#[derive(Clone, Debug)]
pub struct Controller {
    connection: Connection,
}

impl Controller {
    /// Connects to the controller itself, even if the configuration names a model.
    pub async fn connect(config: Config) -> Result<Self> {
        Self::new(Connection::connect(config.without_model()).await?)
    }

    /// Connects to the controller that `juju models` would use.
    pub async fn connect_current() -> Result<Self> {
        Self::connect(Store::from_env()?.current_controller()?).await
    }

    /// Uses a connection that is already open. It must not be to a model.
    pub fn new(connection: Connection) -> Result<Self> {
        if connection.model_tag().is_some() {
            let message = "this connection is to a model; `Connection::open_controller` gives one to its controller";
            return Err(Error::msg(ErrorKind::InvalidInput, message));
        }
        Ok(Self { connection })
    }

    /// The connection, for calling facades directly.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }
}

impl Model {
    /// Opens a connection to the model's controller, as the same user.
    pub async fn open_controller(&self) -> Result<Controller> {
        Controller::new(self.connection().open_controller().await?)
    }
}
