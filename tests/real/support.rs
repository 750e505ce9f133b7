//! What most tests begin with.

use std::sync::atomic::{AtomicU32, Ordering};

use juju_api::{Config, Connection, Credentials};

use crate::server::{HANG_GUARD, server};

/// Reaches the controller, as nobody yet.
pub fn anonymous_config() -> Config {
    Config::new([&server().address]).ca_cert(&server().ca_cert).dial_timeout(HANG_GUARD).login_timeout(HANG_GUARD)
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

/// A name that no other test uses, and that suits a model, user, cloud or application.
pub fn unique(stem: &str) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("{stem}-p{}n{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}
