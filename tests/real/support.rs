//! What most tests begin with.

use juju_api::tags::{ModelTag, UserTag};
use juju_api::types::ModelCreateArgs;
use juju_api::{Config, Connection, Credentials};

use crate::loss::LossCheck;
pub use crate::operations::support::unique;
use crate::server::{HANG_GUARD, Release, server};

/// Reaches the controller, as nobody yet. Every reply is checked for loss.
pub fn anonymous_config() -> Config {
    let config = Config::new([&server().address]).ca_cert(&server().ca_cert);
    config.dial_timeout(HANG_GUARD).login_timeout(HANG_GUARD).middleware(LossCheck::new)
}

/// Logs in to the controller as the superuser.
pub fn admin_config() -> Config {
    anonymous_config().credentials(Credentials::password("admin", &server().admin_password))
}

/// The superuser's connection to the controller.
pub async fn admin() -> Connection {
    Connection::connect(admin_config()).await.unwrap()
}

/// The superuser's connection to the model with this UUID.
pub async fn admin_in(model_uuid: &str) -> Connection {
    Connection::connect(admin_config().model_uuid(model_uuid)).await.unwrap()
}

/// The controller agent's tag, password and nonce.
pub fn agent_credentials() -> Credentials {
    Credentials::agent(&server().agent_tag, &server().agent_password).with_nonce(&server().agent_nonce)
}

pub fn admin_tag() -> UserTag {
    UserTag::new("admin").unwrap()
}

/// Creates a model for the superuser, with nothing but the facade.
pub async fn create_model(connection: &Connection, name: &str) -> ModelTag {
    let args = ModelCreateArgs::default().with_name(name);
    let args = match server().release {
        Release::Juju4 => args.with_qualifier("admin"),
        _ => args.with_owner_tag(admin_tag()),
    };
    ModelTag::new(connection.model_manager().unwrap().create_model(&args).await.unwrap().uuid).unwrap()
}

/// Fails instead of hanging.
pub async fn guarded<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(HANG_GUARD, future).await.expect("the wait never ended")
}
