//! Checks that captured replies decode with no non-empty value lost: `cargo test --test captures -- FOLDER`.
//!
//! A file's name begins with its call, as in [`CALLS`]. It holds a reply's frame, or with `.body.json` what stood under
//! `response`, or with `.item.json` one result of a bulk reply. The files that begin with `http-` make up one login.

mod discharge;
#[allow(dead_code)]
#[path = "../real/loss/mod.rs"]
mod loss;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use async_trait::async_trait;
use juju_api::transport::{Reply, Request, Transport, TransportError};
use juju_api::{Connection, RawCall};
use juju_api_testing::Mock;
use serde_json::{Value, json};

use self::loss::codec::DECLARED;

/// The start of a file's name, and its facade and method.
const CALLS: [(&str, &str, &str); 15] = [
    ("allwatcher-next-", "AllWatcher", "Next"),
    ("application-get-", "Application", "Get"),
    ("applicationscharmsactions-", "Action", "ApplicationsCharmsActions"),
    ("clouds-", "Cloud", "Clouds"),
    ("error-bundle-changes-", "Client", "GetBundleChanges"),
    ("error-in-results-", "Application", "Deploy"),
    ("error-not-redirected-", "Admin", "RedirectInfo"),
    ("error-unmarshal-", "Application", "Deploy"),
    ("fullstatus-", "Client", "FullStatus"),
    ("listmodels-", "ModelManager", "ListModels"),
    ("listmodelsummaries-", "ModelManager", "ListModelSummaries"),
    ("listoperations-", "Action", "ListOperations"),
    ("login-", "Admin", "Login"),
    ("modelinfo-", "ModelManager", "ModelInfo"),
    ("watchall-", "Client", "WatchAll"),
];

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Some(files) = env::args_os().nth(1).and_then(|folder| fs::read_dir(folder).ok()) else {
        eprintln!("name a folder of captures: cargo test --test captures -- FOLDER");
        return ExitCode::FAILURE;
    };
    let (mut whole, mut all) = (0, 0);
    for path in files.map(|entry| entry.unwrap().path()) {
        let lost = losses(&path).await.unwrap_or_else(|problem| vec![problem]);
        lost.iter().for_each(|loss| println!("{}: {loss}", path.display()));
        whole += usize::from(lost.is_empty());
        all += 1;
    }
    println!("{whole} of {all} captures lose nothing");
    if all > 0 && whole == all { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn read(path: &Path) -> Result<Value, String> {
    let text = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    serde_json::from_slice(&text).map_err(|error| format!("{} is not JSON: {error}", path.display()))
}

async fn losses(path: &Path) -> Result<Vec<String>, String> {
    let name = path.file_name().unwrap().to_string_lossy();
    if name.starts_with("http-") {
        return discharge::losses(path).await;
    }
    let call = CALLS.iter().find(|(start, ..)| name.starts_with(start));
    let &(_, facade, method) = call.ok_or("its name does not say which call it answers")?;
    let frame = match read(path)? {
        body if name.ends_with(".body.json") => json!({"response": body}),
        item if name.ends_with(".item.json") => json!({"response": {"results": [{"result": item}]}}),
        frame => frame,
    };
    if !frame["error"].is_null() {
        return Ok(losses_of_refusal(&frame, facade, method).await);
    }
    let codecs = DECLARED.methods.iter().filter(|codec| (codec.info.facade.name, codec.info.name) == (facade, method));
    let outcomes = codecs.map(|codec| loss::losses(codec, &Value::Null, &frame["response"]));
    loss::least(outcomes).ok_or_else(|| format!("{facade}.{method} is not declared"))
}

async fn losses_of_refusal(frame: &Value, facade: &str, method: &str) -> Vec<String> {
    let reply = Reply::from_frame(frame.to_string());
    let config = Mock::new().config().middleware(move |inner| AfterLogin(inner, reply.clone()));
    let outcome = Connection::connect(config).await.unwrap().call(RawCall::new(facade, method).version(1)).await;
    let Some(refusal) = outcome.as_ref().err().and_then(juju_api::Error::server_error) else {
        return vec![format!("it is a refusal, but gave {outcome:?}")];
    };
    let sent = json!({"message": frame["error"], "code": frame["error-code"], "info": frame["error-info"]});
    loss::dropped(&sent, &json!(refusal), &Value::Null)
}

/// Gives one reply to every call but the login.
struct AfterLogin(std::sync::Arc<dyn Transport>, Reply);

#[async_trait]
impl Transport for AfterLogin {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.method == "Login" { self.0.call(request).await } else { Ok(self.1.clone()) }
    }
}
