//! The page whose size is measured.

#![cfg(target_family = "wasm")]

use juju_api::{Config, Connection, Credentials};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Logs in, and returns how many clouds the controller has.
#[wasm_bindgen]
pub async fn run(address: String, password: String) -> Result<usize, JsError> {
    let config = Config::new([address]).credentials(Credentials::password("admin", password));
    Ok(Connection::connect(config).await?.cloud()?.clouds().await?.len())
}
