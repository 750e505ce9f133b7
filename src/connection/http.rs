//! Uploads, downloads and log streams. Each has its own socket, and authenticates as the connection's user.

use std::sync::Arc;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, stream};
use juju_api_transport::rt::{Instant, timeout};
use juju_api_transport::{
    Deadline, Download, HttpRequest, HttpResponse, MessageStream, Target, TransportError, TransportErrorKind,
};
use serde_json::Value;
use tokio::sync::SetOnce;

use crate::connection::auth::{SentMacaroons, log_in};
use crate::connection::config::Login;
use crate::connection::{Connection, errors};
use crate::types::{ErrorCode, ServerError};
use crate::{Error, Result};

/// How many characters of a body that is not JSON go into an error.
const MAX_QUOTED: usize = 200;
/// How much of a refused download's body is read, in bytes.
const MAX_REFUSAL_SIZE: usize = 1 << 20;

/// The controller's routes that are not RPC. Like [`Connection::call`], these methods reach what has no typed API.
impl Connection {
    /// Makes an HTTP request, such as an upload, as this connection's user, and reads the whole response.
    ///
    /// ```no_run
    /// use juju_api::transport::HttpRequest;
    ///
    /// # async fn example(connection: juju_api::Connection) -> juju_api::Result<()> {
    /// let health = connection.http(HttpRequest::new("GET", "/health")).await?;
    /// println!("{}", String::from_utf8_lossy(&health.body));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// A status outside the 200s is an error of kind [`Refused`](crate::ErrorKind::Refused), with the controller's
    /// message and code. A body over [`Config::max_message_size`](crate::Config::max_message_size) is `TooLarge`: use
    /// [`download`](Self::download) for that. A request whose socket is cut or times out is never retried.
    pub async fn http(&self, request: HttpRequest) -> Result<HttpResponse> {
        let mut auth = RequestAuth::new(self, request.deadline).await?;
        loop {
            let (connector, authorized) = (self.config().http_connector()?, auth.authorize(&request));
            let response = unless_closed(&self.link.closing, connector.http(&auth.target, &authorized)).await??;
            if response.is_success() {
                return Ok(response);
            }
            auth.renew_or_fail(&request, &response).await?;
        }
    }

    /// Makes an HTTP request as this connection's user, and streams the response's body.
    ///
    /// The body may be of any size, and takes constant memory. The request's deadline, by default
    /// [`Config::call_timeout`](crate::Config::call_timeout), limits each wait for more data and not the whole transfer.
    ///
    /// ```no_run
    /// use juju_api::transport::HttpRequest;
    ///
    /// # async fn example(connection: juju_api::Connection, uuid: &str) -> juju_api::Result<()> {
    /// let request = HttpRequest::new("GET", format!("/model/{uuid}/applications/db/resources/seed"));
    /// let size = connection.download(request).await?.save("seed.sql").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`http`](Self::http) does, except that there is no size limit. Reading the [`Download`] fails if the
    /// body is cut short or stalls, or if this connection is closed.
    pub async fn download(&self, request: HttpRequest) -> Result<Download> {
        let mut auth = RequestAuth::new(self, request.deadline).await?;
        loop {
            let (connector, authorized) = (self.config().http_connector()?, auth.authorize(&request));
            let closing = self.link.closing.clone();
            let download = unless_closed(&closing, connector.download(&auth.target, &authorized)).await??;
            let download = download.map_chunks(|chunks| until_closed(closing, chunks));
            if download.is_success() {
                return Ok(download);
            }
            // The status is the answer even if the body that explains it cannot be read.
            let bare = HttpResponse::new(download.status, []);
            auth.renew_or_fail(&request, &download.into_response(MAX_REFUSAL_SIZE).await.unwrap_or(bare)).await?;
        }
    }

    /// Opens a stream, such as a model's log, as this connection's user.
    ///
    /// The first message, in which the controller accepts or refuses, is not part of the stream.
    ///
    /// ```no_run
    /// use futures_util::TryStreamExt;
    /// use juju_api::transport::HttpRequest;
    ///
    /// # async fn example(connection: juju_api::Connection, uuid: &str) -> juju_api::Result<()> {
    /// let mut log = connection.stream(HttpRequest::new("GET", format!("/model/{uuid}/log"))).await?;
    /// while let Some(line) = log.try_next().await? {
    ///     println!("{line}");
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the socket cannot be opened, or with [`Refused`](crate::ErrorKind::Refused) if the controller refuses
    /// the stream. The stream itself yields `Disconnected` if its socket is cut.
    pub async fn stream(&self, request: HttpRequest) -> Result<MessageStream> {
        let (identity, connector) = (&self.link.identity, self.config().http_connector()?);
        let mut auth = RequestAuth::new(self, request.deadline).await?;
        loop {
            let (authorized, closing) = (auth.authorize(&request), self.link.closing.clone());
            let messages = match unless_closed(&closing, connector.stream(&auth.target, &authorized)).await? {
                // Juju refuses in the stream's first message, but JAAS refuses the WebSocket itself.
                Err(error) if error.http_status() == Some(401) => {
                    auth.renew_or_fail(&request, &HttpResponse::new(401, [])).await?;
                    continue;
                }
                messages => messages?,
            };
            let mut messages = until_closed(closing, messages);
            let limit = identity.config.login_timeout;
            let first = timeout(limit, messages.next()).await;
            let first = first.map_err(|_| errors::timeout(format!("the stream did not start within {limit:?}")))?;
            let first = first.ok_or_else(|| errors::unreachable("the controller closed the stream at once"))??;
            let status: serde_json::Map<String, Value> = serde_json::from_str(&first)
                .map_err(|_| errors::protocol("the stream's first line is not a JSON object"))?;
            let Some(refusal) = refusal_in(&status.into()) else { return Ok(messages) };
            if !auth.renew(&refusal).await? {
                let is_about_headers = cfg!(target_family = "wasm") && refusal.message.contains("authentication");
                let hint = "a page cannot send credentials to a stream, except by `Dialer::through_gateway`";
                let error = refused(&request, refusal);
                return Err(if is_about_headers { error.context(hint) } else { error });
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

/// Ends the stream with an error when the connection is closed.
fn until_closed<T: Send + 'static>(
    closing: Arc<SetOnce<()>>,
    messages: BoxStream<'static, Result<T, TransportError>>,
) -> BoxStream<'static, Result<T, TransportError>> {
    let messages = stream::unfold(Some((closing, messages)), |state| async {
        let (closing, mut messages) = state?;
        match unless_closed(&closing, messages.next()).await {
            Ok(message) => Some((message?, Some((closing, messages)))),
            Err(closed) => Some((Err(closed), None)),
        }
    });
    Box::pin(messages.fuse())
}

/// The credentials of one request, which are renewed at most once if the controller refuses them.
struct RequestAuth<'a> {
    connection: &'a Connection,
    target: Target,
    login: Login,
    sent: SentMacaroons,
    is_renewed: bool,
}

impl<'a> RequestAuth<'a> {
    async fn new(connection: &'a Connection, deadline: Deadline) -> Result<Self> {
        let link = &connection.link;
        let target = link.login(deadline, Instant::now()).await?.target.clone();
        let login = link.identity.credentials().await?.0;
        let sent = link.identity.sent_macaroons(&login);
        Ok(Self { connection, target, login, sent, is_renewed: false })
    }

    fn authorize(&self, request: &HttpRequest) -> HttpRequest {
        self.connection.link.identity.authorize(&self.login, request.clone())
    }

    /// Returns `Ok` if the refused request should be sent again with new credentials.
    async fn renew_or_fail(&mut self, request: &HttpRequest, response: &HttpResponse) -> Result<()> {
        let refusal = refusal(response);
        if response.status == 401 && self.renew(&refusal).await? { Ok(()) } else { Err(refused(request, refusal)) }
    }

    /// Returns whether there are now different credentials to try.
    async fn renew(&mut self, refusal: &ServerError) -> Result<bool> {
        if std::mem::replace(&mut self.is_renewed, true) {
            return Ok(false);
        }
        let info = refusal.info.expose();
        let demand = ["bakery-macaroon", "macaroon", "Macaroon"]
            .iter()
            .find_map(|key| info.get(key).filter(|macaroon| macaroon.is_object()));
        if let (Some(demand), Login::Macaroons { .. }) = (demand, &self.login) {
            let identity = &self.connection.link.identity;
            let discharged = identity.discharge(&self.login, &self.target, demand, &self.sent).await;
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

/// Reads an error in any of the shapes that Juju's HTTP handlers use.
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
