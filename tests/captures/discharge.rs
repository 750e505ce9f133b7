//! The HTTP bodies of a macaroon login have no declared type, so the client logs in through them.

use std::future::ready;
use std::path::Path;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::transport::{HttpRequest, HttpResponse};
use juju_api::{Connection, Credentials};
use juju_api_testing::server::{Answer, Handler, Incoming, Peer, Responder, Server};
use serde_json::{Value, json};

use crate::{loss, read};

const DEMAND: &str = "login-2.9.25-discharge-required.json";
const STEPS: [&str; 3] = [
    "http-discharge-2.9.25-interaction-required.json",
    "http-form-2.9.25-token.json",
    "http-discharge-2.9.25-granted.json",
];

struct Conversation {
    demand: Value,
    interaction: Value,
    token: Value,
    granted: Value,
    /// The discharge that the client logged in with.
    shown: Arc<Mutex<Value>>,
}

#[async_trait]
impl Handler for Conversation {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        let location = self.demand["discharge-required"]["c"][1]["l"].as_str().unwrap();
        let demand = self.demand.to_string().replace(location, &format!("https://{}/auth", peer.addresses[0]));
        let shown = self.shown.clone();
        Box::new(move |call: Incoming| {
            let discharge = &call.params["macaroons"][0][1];
            if discharge.is_null() {
                return ready(Answer::response(&demand));
            }
            *shown.lock().unwrap() = discharge.clone();
            ready(Answer::response(json!({"server-version": "2.9.25", "user-info": {"identity": "user-admin"}})))
        })
    }

    async fn http(&self, _: Peer, request: HttpRequest, body: Vec<u8>) -> HttpResponse {
        let token = &self.token["token"];
        let value = String::from_utf8(BASE64_STANDARD.decode(token["value"].as_str().unwrap()).unwrap()).unwrap();
        let fields = [format!("token={value}"), format!("token-kind={}", token["kind"].as_str().unwrap())];
        let form = String::from_utf8(body).unwrap();
        if self.interaction["Info"]["InteractionMethods"]["juju_userpass"]["url"] == request.route() {
            HttpResponse::new(200, self.token.to_string())
        } else if fields.iter().all(|field| form.split('&').any(|sent| sent == field)) {
            HttpResponse::new(200, self.granted.to_string())
        } else {
            HttpResponse::new(401, self.interaction.to_string())
        }
    }
}

/// What is missing from the discharge by the end of the login that this file is a step of.
pub async fn losses(path: &Path) -> Result<Vec<String>, String> {
    if !STEPS.iter().any(|step| path.ends_with(step)) {
        return Err("it is not a step of the known login".to_owned());
    }
    let [interaction, token, granted] = STEPS.map(|step| read(&path.with_file_name(step)));
    let (demand, granted) = (read(&path.with_file_name(DEMAND))?["response"].take(), granted?);
    let mut discharge = granted["Macaroon"]["m"].clone();
    let shown = Arc::<Mutex<Value>>::default();
    let server = Server::in_memory(Conversation {
        demand,
        interaction: interaction?,
        token: token?,
        granted,
        shown: shown.clone(),
    });

    let config = server.config().credentials(Credentials::macaroons("admin", []));
    let config = config.ask_password(|_| ready(Ok::<_, String>("password".to_owned())));
    Connection::connect(config).await.map_err(|error| error.to_string())?;
    // Binding a discharge to its macaroon gives it a new signature.
    discharge.as_object_mut().unwrap().remove("s64");
    Ok(loss::dropped(&discharge, &shown.lock().unwrap(), &Value::Null))
}
