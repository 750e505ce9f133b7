//! Streaming a charm to the controller.

use super::{LOCAL, ModelCharm};
use crate::charm::{Archive, Observer};
use crate::compat::{CharmUpload, series_of};
use crate::error::bad_reply;
use crate::model::Model;
use crate::transport::HttpRequest;
use crate::types::{Base, ErrorCode, Value};
use crate::{Error, Result};

/// The header that carries a charm's URL.
const CURL: &str = "Juju-Curl";

impl Model {
    pub(crate) async fn upload_charm(
        &self,
        archive: &Archive,
        architecture: &str,
        base: &Base,
        observer: &Observer,
    ) -> Result<ModelCharm> {
        let (name, revision, uuid) = (&archive.declared.name, archive.revision, self.tag.id());
        let send = |request: HttpRequest| {
            let body = observer.watch(archive.zip.body(), None);
            self.connection.http(request.with_header("Content-Type", "application/zip").with_body(body))
        };
        let post = HttpRequest::new("POST", format!("/model/{uuid}/charms"))
            .with_query("schema", LOCAL)
            .with_query("revision", &revision.to_string());
        let put = HttpRequest::new("PUT", format!("/model-{uuid}/charms/{name}-{}", &archive.sha256[..7]))
            .with_header(CURL, format!("{LOCAL}:{name}-{revision}"));
        let response = match self.release().charm_upload() {
            CharmUpload::Post => send(post.with_query("series", series_of(base)?)).await?,
            CharmUpload::PutOrPost => match send(put).await {
                Err(error) if is_unknown_route(&error) => send(post).await?,
                response => response?,
            },
            CharmUpload::Put => send(put).await?,
        };
        let reply: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let url = response.header(CURL).or(reply["charm-url"].as_str()).filter(|url| !url.is_empty());
        let url = url.ok_or_else(|| bad_reply("the reply to a charm's upload has no URL"))?;
        self.local_charm(url, architecture, base)
    }
}

fn is_unknown_route(error: &Error) -> bool {
    matches!(error.code(), Some(ErrorCode::NotFound | ErrorCode::MethodNotAllowed))
}
