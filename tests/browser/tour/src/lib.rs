//! What tests/lab/browser runs in a page whose origin is the controller itself.

#![cfg(target_family = "wasm")]

use std::io;

use juju_api::bundle::Bundle;
use juju_api::transport::HttpRequest;
use juju_api::{Config, Controller, Credentials, DebugLog, Deploy, Refresh, Wait, Watch};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Deploys and refreshes a charm in `model`, and returns a line for each thing that it saw.
#[wasm_bindgen]
pub async fn run(
    address: String,
    password: String,
    model: String,
    charm: Vec<u8>,
    newer: Vec<u8>,
) -> Result<Vec<String>, JsError> {
    let config = |credentials| Config::new(["127.0.0.1:2", &address]).credentials(credentials);
    let refusal = Controller::connect(config(Credentials::password("admin", "wrong"))).await.err();
    let mut seen = vec![format!("wrong password: {}", refusal.is_some_and(|error| error.is_unauthorized()))];

    let by_password = config(Credentials::password("admin", &password));
    let ask = move |_| std::future::ready(io::Result::Ok(password.clone()));
    let by_macaroon = config(Credentials::macaroons("admin", [])).ask_password(ask);
    let as_macaroon = Controller::connect(by_macaroon).await?.open_model(&model).await?;
    let model = Controller::connect(by_password).await?.open_model(&model).await?;
    let live = model.watch(Watch::new()).await?;

    let db = model.deploy(Deploy::bytes(charm).name("db").base("ubuntu@22.04").resource_bytes("blob", "one")).await?;
    model.wait(Wait::active([&db])).await?;
    seen.push(format!("resource: {}", db.leader().exec("cat $(resource-get blob)").await?.stdout()));
    seen.push(format!("watched units: {}", live.snapshot().units().count()));

    let refreshed = as_macaroon.application("db")?.refresh(Refresh::bytes(newer)).await?;
    seen.push(format!("refreshed by macaroon: {}", refreshed.revision > db.revision));
    let resource = HttpRequest::new("GET", format!("/model/{}/applications/db/resources/blob", model.tag().id()));
    seen.push(format!("download: {}", String::from_utf8(model.connection().http(resource).await?.body)?));

    seen.push(format!("bundle: {}", "applications: {a: {charm: a}}".parse::<Bundle>().is_ok()));
    seen.extend(model.deploy(Deploy::local("db.charm")).await.err().map(|error| error.to_string()));
    seen.extend(model.debug_log(DebugLog::new()).await.err().map(|error| format!("log: {error}")));
    Ok(seen)
}
