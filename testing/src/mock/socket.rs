//! The mock as a connector, and its sockets.

use std::time::Duration;

use juju_api::transport::managed::Provides;
use juju_api::transport::{
    Connector, HttpRequest, HttpResponse, MessageStream, Reply, Request, Socket, Target, Transport, TransportError,
    async_trait,
};
use juju_api::types::ServerError;
use serde_json::{Value, json};

use super::{Mock, Received};
use crate::deadline::expiry;
use crate::double::{self, Closing};
use crate::sync::lock;

const SERVER_VERSION: &str = "3.6.11";
const CONTROLLER: &str = "controller-00000000-0000-4000-8000-000000000000";

#[async_trait]
impl Connector for Mock {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        let (mock, model) = (self.clone(), model.map(str::to_owned));
        let socket = MockSocket { mock, model, call_timeout: target.call_timeout, closing: Closing::default() };
        Ok(double::socket(socket, target))
    }

    async fn http(&self, _: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        Err(self.refuse(&format!("{} {}", request.method, request.route())))
    }

    async fn stream(&self, _: &Target, request: &HttpRequest) -> Result<MessageStream, TransportError> {
        Err(self.refuse(&format!("a stream from {}", request.route())))
    }
}

impl Mock {
    fn refuse(&self, call: &str) -> TransportError {
        double::mistake(lock(&self.script).refuse(call))
    }
}

struct MockSocket {
    mock: Mock,
    model: Option<String>,
    call_timeout: Duration,
    closing: Closing,
}

impl MockSocket {
    async fn answer(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.is_keepalive {
            return Ok(double::empty_reply());
        }
        if request.is_optional && !lock(&self.mock.script).answers_optional_calls {
            return Ok(double::not_implemented());
        }
        let call = Received::new(self.model.as_deref(), &request);
        let rule = lock(&self.mock.script).take_rule(&call);
        if rule.is_none() && call.facade == "Admin" && call.method.starts_with("Login") {
            return Ok(self.welcome(&call));
        }
        lock(&self.mock.script).received.push(call.clone());
        let outcome = match rule {
            Some(rule) => rule.answer(&call.params).await,
            None if double::is_watcher_stop(&request) => return Ok(double::empty_reply()),
            None => return Err(self.mock.refuse(&call.to_string())),
        };
        match outcome {
            Ok(response) => Ok(Reply::from_frame(format!(r#"{{"response":{response}}}"#))),
            Err(error) => match error.downcast_ref::<TransportError>() {
                Some(failure) => Err(failure.clone()),
                None => Ok(Reply::from_frame(json!({"error": ServerError::from(&error)}).to_string())),
            },
        }
    }

    fn welcome(&self, login: &Received) -> Reply {
        let params: Value = serde_json::from_str(&login.params).unwrap_or_default();
        let who = params["auth-tag"].as_str().filter(|tag| !tag.is_empty()).unwrap_or("user-admin");
        let script = lock(&self.mock.script);
        let facades = script.facades().into_iter().map(|(name, versions)| json!({"name": name, "versions": versions}));
        let response = json!({
            "facades": facades.collect::<Value>(),
            "server-version": script.server_version.as_ref().map_or(SERVER_VERSION.to_owned(), ToString::to_string),
            "controller-tag": CONTROLLER,
            "model-tag": self.model.as_ref().map(|uuid| format!("model-{uuid}")),
            "user-info": who.starts_with("user-").then(|| json!({"identity": who})),
        });
        Reply::from_frame(json!({"response": response}).to_string())
    }
}

#[async_trait]
impl Transport for MockSocket {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        tokio::select! {
            biased;
            outcome = self.closing.guard(self.answer(request)) => outcome,
            late = expiry(request.deadline, self.call_timeout) => Err(late),
        }
    }

    fn send(&self, request: Request<'_>) {
        // One poll notes the call and runs the test's closure. Nobody waits for the rest.
        futures_util::FutureExt::now_or_never(self.answer(request));
    }

    async fn close(&self) {
        self.closing.close();
    }

    async fn closed(&self) -> TransportError {
        self.closing.closed().await
    }

    fn provides(&self) -> Provides {
        Provides::TimeoutsAndKeepalive
    }
}
