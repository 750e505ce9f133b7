//! Finding what the declared types drop from a reply.

pub mod codec;
mod compare;

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use juju_api::transport::{Reply, Request, Transport, TransportError};
use juju_api::types::Version;
use serde_json::Value;

pub use self::codec::Codec;
pub use self::compare::dropped;

/// What is lost when `response` is decoded as this method's reply to `params`.
pub fn losses(codec: &Codec, params: &Value, response: &Value) -> Vec<String> {
    match codec.echo_response(&response.to_string()) {
        Ok(echo) => dropped(response, &echo, params),
        Err(problem) => vec![problem],
    }
}

/// Of the outcomes for a method's siblings, the best. A sibling may be narrow on purpose, if another is whole.
pub fn least(outcomes: impl Iterator<Item = Vec<String>>) -> Option<Vec<String>> {
    outcomes.min_by_key(Vec::len)
}

/// Middleware that panics at a reply with a non-empty value that the declared types drop.
pub struct LossCheck {
    inner: Arc<dyn Transport>,
    release: OnceLock<Version>,
}

impl LossCheck {
    pub fn new(inner: Arc<dyn Transport>) -> Self {
        Self { inner, release: OnceLock::new() }
    }
}

#[async_trait]
impl Transport for LossCheck {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let reply = self.inner.call(request).await?;
        let frame: Value = serde_json::from_str(reply.frame()).unwrap();
        let response = &frame["response"];
        if let Some(release) = response["server-version"].as_str() {
            self.release.get_or_init(|| release.parse().unwrap());
        }
        if frame["error"].is_null() {
            let params = request.params.map_or(Value::Null, |params| serde_json::from_str(params).unwrap());
            let codecs = codec::find(request.facade, request.version, request.method, self.release.get());
            let lost = least(codecs.map(|codec| losses(codec, &params, response))).unwrap_or_default();
            assert!(lost.is_empty(), "the reply to {request:?} loses {lost:?}");
        }
        Ok(reply)
    }
}
