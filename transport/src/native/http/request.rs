//! Converts our requests into hyper's.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use hyper::Request;
use hyper::body::{Body, Bytes, Frame, SizeHint};
use hyper::header::{HeaderName, HeaderValue};

use crate::address::{Address, join_host_port};
use crate::body::Chunks;
use crate::{HttpRequest, TransportError};

const USER_AGENT: &str = concat!("juju-api/", env!("CARGO_PKG_VERSION"));

/// Builds a request. `Host` and `own_headers` replace any of the caller's headers that have the same name.
pub(super) fn build(
    address: &Address,
    request: &HttpRequest,
    own_headers: &[(&str, &str)],
    body: Upload,
) -> Result<Request<Upload>, TransportError> {
    let invalid = || TransportError::invalid(format!("{:?} is not a valid HTTP request", request.summary()));
    // hyper would silently drop everything after a `#`.
    if !request.path.starts_with('/') || request.path.contains('#') {
        return Err(invalid());
    }
    let builder = Request::builder().method(request.method.as_str()).uri(format!("{}{}", address.path, request.path));
    let mut built = builder.body(body).map_err(|_| invalid())?;
    let headers = built.headers_mut();
    for (name, value) in &request.headers {
        let (name, value) = header(name, value)?;
        headers.try_append(name, value).map_err(|_| invalid())?;
    }
    let user_agent = ("User-Agent", request.header("User-Agent").unwrap_or(USER_AGENT));
    for (name, value) in [("Host", address.authority.as_str()), user_agent].iter().chain(own_headers) {
        let (name, value) = header(name, value)?;
        headers.try_insert(name, value).map_err(|_| invalid())?;
    }
    Ok(built)
}

/// Builds a `CONNECT` request for a proxy.
pub(super) fn connect(destination: &Address, user: Option<&[u8]>) -> Result<Request<Upload>, TransportError> {
    let destination = join_host_port(&destination.host, destination.port);
    let mut builder = Request::connect(&destination).header("Host", &destination);
    if let Some(user) = user {
        builder = builder.header("Proxy-Authorization", format!("Basic {}", BASE64_STANDARD.encode(user)));
    }
    builder.body(Upload::empty()).map_err(|_| TransportError::invalid("a proxy cannot connect to this address"))
}

fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), TransportError> {
    // An invalid name may be a whole header line, so it is not quoted.
    let parsed = name.parse().map_err(|_| TransportError::invalid("a header's name has a character that HTTP forbids"));
    let invalid_value = |_| TransportError::invalid(format!("the header {name:?} has a character that HTTP forbids"));
    Ok((parsed?, value.parse().map_err(invalid_value)?))
}

/// A request's body, whose size is known.
pub(super) struct Upload {
    chunks: BoxStream<'static, Result<Bytes, TransportError>>,
    remaining: u64,
}

impl Upload {
    pub fn empty() -> Self {
        Self { chunks: stream::empty().boxed(), remaining: 0 }
    }

    pub fn new(body: Chunks) -> Self {
        Self { remaining: body.total, chunks: body.into_stream().map_ok(Bytes::from).boxed() }
    }
}

impl Body for Upload {
    type Data = Bytes;
    type Error = TransportError;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Self::Error>>> {
        let chunk = ready!(self.chunks.poll_next_unpin(cx)).transpose()?;
        self.remaining -= chunk.as_ref().map_or(0, |chunk| chunk.len() as u64);
        Poll::Ready(chunk.map(|chunk| Ok(Frame::data(chunk))))
    }

    fn is_end_stream(&self) -> bool {
        self.remaining == 0
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.remaining)
    }
}
