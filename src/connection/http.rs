//! Uploads and log streams, which authenticate by themselves but as the connection's user.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use juju_api_transport::{
    Deadline, HttpRequest, HttpResponse, MessageStream, Target, TransportError, TransportErrorKind,
};
use serde_json::Value;
use tokio::sync::SetOnce;
use tokio::time::{Instant, timeout};

use crate::connection::auth::{Shown, log_in};
use crate::connection::config::Login;
use crate::connection::{Connection, errors};
use crate::types::{ErrorCode, ServerError};
use crate::{Error, Result};

/// How much of a body that is not JSON goes into an error.
const MAX_QUOTED: usize = 200;

/// The controller's routes that are not RPC. These are to them what [`Connection::call`] is to facades.
impl Connection {
    /// Makes an HTTP request, such as an upload, as this connection's user.
    ///
    /// A status outside the 200s is an error of kind [`Refused`](crate::ErrorKind::Refused), with the
    /// controller's message and code. A request that was lost is never sent again.
    pub async fn http(&self, request: HttpRequest) -> Result<HttpResponse> {
        let mut attempt = Attempt::begin(self, request.deadline).await?;
        loop {
            let connector = &self.link.identity.connector;
            let authorized = attempt.authorize(&request);
            let response = unless_closed(&self.link.closing, connector.http(&attempt.target, &authorized)).await??;
            if response.is_success() {
                return Ok(response);
            }
            let refusal = refusal(&response);
            if response.status != 401 || !attempt.improve(&refusal).await? {
                return Err(refused(&request, refusal));
            }
        }
    }

    /// Opens a stream, such as a model's log, as this connection's user.
    ///
    /// The first message, in which the controller accepts or refuses, is not part of the stream.
    pub async fn stream(&self, request: HttpRequest) -> Result<MessageStream> {
        let identity = &self.link.identity;
        let mut attempt = Attempt::begin(self, request.deadline).await?;
        loop {
            let (authorized, closing) = (attempt.authorize(&request), self.link.closing.clone());
            let messages = unless_closed(&closing, identity.connector.stream(&attempt.target, &authorized)).await??;
            let mut messages = until_closed(closing, messages);
            let limit = identity.config.login_timeout;
            let first = timeout(limit, messages.next()).await;
            let first = first.map_err(|_| errors::timeout(format!("the stream did not start within {limit:?}")))?;
            let first = first.ok_or_else(|| errors::unreachable("the controller closed the stream at once"))??;
            let verdict: serde_json::Map<String, Value> = serde_json::from_str(&first)
                .map_err(|_| errors::protocol("the stream's first line is not a JSON object"))?;
            let Some(refusal) = refusal_in(&verdict.into()) else { return Ok(messages) };
            if !attempt.improve(&refusal).await? {
                return Err(refused(&request, refusal));
            }
        }
    }
}

async fn unless_closed<T>(closing: &SetOnce<()>, work: impl Future<Output = T>) -> Result<T, TransportError> {
    tokio::select! {
        biased;
        _ = closing.wait() => Err(TransportError::new(TransportErrorKind::Closed, "the connection was closed")),
        done = work => Ok(done),
    }
}

fn until_closed(closing: Arc<SetOnce<()>>, messages: MessageStream) -> MessageStream {
    let messages = stream::unfold(Some((closing, messages)), |state| async {
        let (closing, mut messages) = state?;
        match unless_closed(&closing, messages.next()).await {
            Ok(message) => Some((message?, Some((closing, messages)))),
            Err(closed) => Some((Err(closed), None)),
        }
    });
    Box::pin(messages.fuse())
}

/// The proof that one request carries, which may be improved once.
struct Attempt<'a> {
    connection: &'a Connection,
    target: Target,
    login: Login,
    shown: Shown,
    is_last: bool,
}

impl<'a> Attempt<'a> {
    async fn begin(connection: &'a Connection, deadline: Deadline) -> Result<Self> {
        let link = &connection.link;
        let target = link.login(deadline, Instant::now()).await?.target.clone();
        let login = link.identity.credentials().await?;
        let shown = link.identity.shown(&login);
        Ok(Self { connection, target, login, shown, is_last: false })
    }

    fn authorize(&self, request: &HttpRequest) -> HttpRequest {
        self.connection.link.identity.authorize(&self.login, request.clone())
    }

    /// Says whether there is now a better proof than the one that was refused.
    async fn improve(&mut self, refusal: &ServerError) -> Result<bool> {
        if std::mem::replace(&mut self.is_last, true) {
            return Ok(false);
        }
        let info = refusal.info.expose();
        let demand = ["bakery-macaroon", "macaroon", "Macaroon"]
            .iter()
            .find_map(|key| info.get(key).filter(|macaroon| macaroon.is_object()));
        if let (Some(demand), Login::Macaroons { .. }) = (demand, &self.login) {
            let identity = &self.connection.link.identity;
            let discharged = identity.discharge(&self.login, &self.target, demand, &self.shown).await;
            return discharged.map(|()| true).map_err(errors::before_sending);
        }
        if let Login::SessionToken(given) = &self.login {
            // Only a login on a socket can tell that the token has expired, and replace it.
            let link = &self.connection.link;
            let (refused, mut home) = (link.identity.session_token(given), link.latest_login().home.clone());
            Box::pin(log_in(&link.identity, &mut home, link.model.as_ref())).await.map_err(errors::before_sending)?;
            return Ok(link.identity.session_token(given) != refused);
        }
        let Some(older) = self.login.with_old_password() else { return Ok(false) };
        self.login = older;
        Ok(true)
    }
}

fn refused(request: &HttpRequest, refusal: ServerError) -> Error {
    Error::from(refusal).context(format_args!("{} {}", request.method, request.route()))
}

fn refusal(response: &HttpResponse) -> ServerError {
    let json = serde_json::from_slice(&response.body).ok();
    let mut refusal = json.as_ref().and_then(refusal_in).unwrap_or_else(|| {
        // JSON of an unknown shape may hold a macaroon, so only plain text is quoted.
        let text = if json.is_some() { "".into() } else { String::from_utf8_lossy(&response.body) };
        let quoted: String = text.trim().chars().take(MAX_QUOTED).collect();
        ServerError::new("", format!("HTTP {} {quoted}", response.status).trim_end())
    });
    if refusal.code == ErrorCode::Unset {
        refusal.code = match response.status {
            400 => ErrorCode::BadRequest,
            401 => ErrorCode::Unauthorized,
            403 => ErrorCode::Forbidden,
            404 => ErrorCode::NotFound,
            405 => ErrorCode::MethodNotAllowed,
            _ => ErrorCode::Unset,
        };
    }
    refusal
}

/// Reads an error in any of the shapes that Juju's HTTP handlers give it.
fn refusal_in(json: &Value) -> Option<ServerError> {
    let error = match &json["error"] {
        Value::String(message) => {
            serde_json::json!({"message": message, "code": json["error-code"], "info": json["error-info"]})
        }
        _ => json.clone(),
    };
    let refusal: ServerError = serde_json::from_value(error).ok()?;
    (json.is_object() && refusal != ServerError::default()).then_some(refusal)
}
