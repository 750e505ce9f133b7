//! HTTP by the page's `fetch`.

use futures_util::stream;
use js_sys::{Array, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCredentials, RequestInit,
    RequestRedirect, Response, Window,
};

use crate::TransportErrorKind::Disconnected;
use crate::{Download, HttpRequest, TransportError};

/// Ends a request when it is dropped.
struct Abort(AbortController);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub(super) async fn download(url: &str, request: &HttpRequest) -> Result<Download, TransportError> {
    let body = request.body.to_vec().await?;
    // The browser's own error would quote the header.
    let (options, abort) =
        options(request, &body).map_err(|_| TransportError::invalid("a header has a character that HTTP forbids"))?;
    drop(body);
    // A worker's global object has `fetch` too.
    let response = JsFuture::from(js_sys::global().unchecked_into::<Window>().fetch_with_str_and_init(url, &options));
    let response: Response = response.await.map(JsCast::unchecked_into).map_err(|_| {
        TransportError::new(Disconnected, "the server is down, or does not allow requests from this page's origin")
    })?;

    let reader = response.body().map(|body| body.get_reader().unchecked_into::<ReadableStreamDefaultReader>());
    let chunks = stream::try_unfold((reader, abort), async |(reader, abort)| {
        let Some(reader) = reader else { return Ok(None) };
        let cut = |_| TransportError::new(Disconnected, "the connection was cut before the response was complete");
        let read: ReadableStreamReadResult = JsFuture::from(reader.read()).await.map_err(cut)?.unchecked_into();
        let chunk = (read.get_done() != Some(true)).then(|| read.get_value().unchecked_into::<Uint8Array>().to_vec());
        Ok(chunk.map(|chunk| (chunk, (Some(reader), abort))))
    });
    let mut download = Download::new(response.status(), SendWrapper::new(chunks));
    for pair in Array::from(&response.headers()).iter().map(JsCast::unchecked_into::<Array>) {
        download.headers.extend(pair.get(0).as_string().zip(pair.get(1).as_string()));
    }
    // The length is that of the body before the browser decompressed it.
    if download.header("Content-Encoding").is_none() {
        download.size = download.header("Content-Length").and_then(|length| length.parse().ok());
    }
    Ok(download)
}

fn options(request: &HttpRequest, body: &[u8]) -> Result<(RequestInit, Abort), JsValue> {
    let (options, headers, abort) = (RequestInit::new(), Headers::new()?, Abort(AbortController::new()?));
    for (name, value) in &request.headers {
        match name.eq_ignore_ascii_case("Cookie") {
            // A page cannot set cookies on a request. Macaroons have a header too, which takes one list: the newest.
            true => headers.set("Macaroons", value.split(';').next().and_then(cookie_value).unwrap_or_default())?,
            false => headers.append(name, value)?,
        }
    }
    options.set_method(&request.method);
    options.set_headers(&headers);
    options.set_signal(Some(&abort.0.signal()));
    if !body.is_empty() {
        options.set_body(&Uint8Array::from(body));
    }
    if request.header("Authorization").is_some() {
        // Otherwise a refusal would make the browser ask for a password itself.
        options.set_credentials(RequestCredentials::Omit);
    }
    if request.method != "GET" || request.header("Authorization").or(request.header("Cookie")).is_some() {
        // A page cannot see where a redirect leads, and the request may carry a secret.
        options.set_redirect(RequestRedirect::Error);
    }
    Ok((options, abort))
}

fn cookie_value(cookie: &str) -> Option<&str> {
    Some(cookie.split_once('=')?.1)
}
