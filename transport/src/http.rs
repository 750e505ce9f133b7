use std::fmt;
use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};

use crate::address::redact;
use crate::{Body, Deadline, Target};

/// An HTTP request to a controller. `Debug` shows neither its headers nor its query.
///
/// ```
/// use juju_api_transport::HttpRequest;
///
/// let request = HttpRequest::new("GET", "/model").with_segment("a b").with_query("url", "local:db-0");
/// assert_eq!(request.path, "/model/a%20b?url=local%3Adb-0");
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct HttpRequest {
    /// `GET`, `PUT` and so on.
    pub method: String,
    /// The encoded path and query. It is appended to the address's own path prefix.
    pub path: String,
    /// Names and values. The connector adds `Host` and `Content-Length`.
    pub headers: Vec<(String, String)>,
    /// The body to send.
    pub body: Body,
    /// How long the exchange may go without progress.
    pub deadline: Deadline,
}

impl HttpRequest {
    /// Creates a request without headers or a body.
    pub fn new(method: impl Into<String>, path: impl Into<String>) -> Self {
        Self {
            method: method.into(),
            path: path.into(),
            headers: Vec::new(),
            body: Body::default(),
            deadline: Deadline::Default,
        }
    }

    /// Appends one segment to the path, encoding it. Call it before [`with_query`](Self::with_query).
    #[must_use]
    pub fn with_segment(mut self, segment: &str) -> Self {
        self.path = format!("{}/{}", self.path, encode(segment));
        self
    }

    /// Appends a key and value to the query, encoding both.
    #[must_use]
    pub fn with_query(mut self, key: &str, value: &str) -> Self {
        let separator = if self.path.contains('?') { '&' } else { '?' };
        self.path = format!("{}{separator}{}={}", self.path, encode(key), encode(value));
        self
    }

    /// Adds a header.
    #[must_use]
    pub fn with_header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Sets the body.
    #[must_use]
    pub fn with_body(mut self, body: Body) -> Self {
        self.body = body;
        self
    }

    /// Sets the body to an HTML form, with its content type.
    #[must_use]
    pub fn with_form(self, fields: &[(&str, &str)]) -> Self {
        let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{}={}", encode(key), encode(value))).collect();
        self.with_header("Content-Type", "application/x-www-form-urlencoded").with_body(Body::bytes(fields.join("&")))
    }

    /// Returns the first header with this name, ignoring case.
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// Returns the path without its query.
    pub fn route(&self) -> &str {
        self.path.split('?').next().unwrap_or_default()
    }

    /// Returns the decoded keys and values of the query.
    pub fn query(&self) -> Vec<(String, String)> {
        let decode = |text: &str| {
            let text = text.replace('+', " ");
            let decoded = percent_encoding::percent_decode_str(&text);
            decoded.decode_utf8_lossy().into_owned()
        };
        let query = self.path.split_once('?').map_or("", |(_, query)| query);
        query
            .split('&')
            .filter(|pair| !pair.is_empty())
            .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
            .map(|(key, value)| (decode(key), decode(value)))
            .collect()
    }

    /// Returns the request that opens an RPC socket to the model with this UUID, or else to the controller.
    #[cfg(feature = "websocket")]
    pub(crate) fn for_rpc(model: Option<&str>) -> Self {
        let base = model.map_or_else(|| Self::new("GET", ""), |uuid| Self::new("GET", "/model").with_segment(uuid));
        base.with_segment("api")
    }

    /// Returns the method and route, for an error's message.
    pub(crate) fn summary(&self) -> String {
        format!("{} {}", self.method, self.printable_route())
    }

    /// Returns how long the exchange may go without progress.
    pub(crate) fn timeout(&self, target: &Target) -> Duration {
        self.deadline.timeout(target.call_timeout).unwrap_or(Duration::MAX)
    }

    /// A whole URL, passed as the path by mistake, may contain a password.
    fn printable_route(&self) -> &str {
        if self.path.starts_with('/') { self.route() } else { redact(&self.path) }
    }
}

impl fmt::Debug for HttpRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HttpRequest")
            .field("method", &self.method)
            .field("route", &self.printable_route())
            .field("body", &self.body)
            .finish_non_exhaustive()
    }
}

/// The whole response to an [`HttpRequest`]. `Debug` shows neither its headers nor its body.
///
/// ```
/// use juju_api_transport::HttpResponse;
///
/// let response = HttpResponse::new(200, "{}").with_header("Content-Type", "application/json");
/// assert_eq!(response.header("content-type"), Some("application/json"));
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct HttpResponse {
    /// The status code.
    pub status: u16,
    /// Names and values.
    pub headers: Vec<(String, String)>,
    /// The whole body.
    pub body: Vec<u8>,
}

impl HttpResponse {
    /// Creates a response without headers.
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into() }
    }

    /// Adds a header.
    #[must_use]
    pub fn with_header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// Returns the first header with this name, ignoring case.
    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    /// Returns whether the status is in the 200s.
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }
}

impl fmt::Debug for HttpResponse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HttpResponse({}, {} bytes)", self.status, self.body.len())
    }
}

pub(crate) fn find_header<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let found = headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.as_str())
}

fn encode(text: &str) -> PercentEncode<'_> {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_survives_encoding() {
        let request = HttpRequest::new("GET", "/log")
            .with_segment("a/b c")
            .with_query("include", "k=v&w+x é")
            .with_query("empty", "");
        assert_eq!(request.route(), "/log/a%2Fb%20c");
        let expected = [("include".into(), "k=v&w+x é".into()), ("empty".into(), String::new())];
        assert_eq!(request.query(), expected);
    }
}
