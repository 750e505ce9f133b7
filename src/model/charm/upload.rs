//! Streaming charms and resources from disk to the controller.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::Digest;

use super::{Added, Archive, LOCAL, series_of};
use crate::errors::{bad_reply, invalid};
use crate::transport::{Body, HttpRequest};
use crate::types::{Base, ErrorCode, Text, Value};
use crate::{Error, ErrorKind, Model, Result};

/// The header that carries a charm's URL.
const CURL: &str = "Juju-Curl";

/// How far an upload has got. The count starts again if the controller asks for the file again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadProgress {
    /// The name of the resource, or none for the charm itself.
    pub resource: Option<Text>,
    /// The bytes sent so far.
    pub sent: u64,
    /// The bytes in all.
    pub total: u64,
}

/// The caller's `on_progress`, if any.
#[derive(Clone, Default)]
pub struct Observer(Option<Report>);

type Report = Arc<dyn Fn(&UploadProgress) + Send + Sync>;

impl Observer {
    pub fn new(report: impl Fn(&UploadProgress) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(report)))
    }

    pub fn watch(&self, body: Body, resource: Option<&str>) -> Body {
        let (Some(report), resource) = (self.0.clone(), resource.map(Text::from)) else { return body };
        body.with_progress(move |sent, total| report(&UploadProgress { resource: resource.clone(), sent, total }))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}

impl Model {
    pub(in crate::model) async fn upload_charm(
        &self,
        archive: &Archive,
        architecture: &str,
        base: &Base,
        observer: &Observer,
    ) -> Result<Added> {
        let origin = self.origin(LOCAL, architecture, Some(base))?;
        let (name, revision, uuid) = (&archive.declared.name, archive.revision, self.tag.id());
        let send = |request: HttpRequest| {
            let body = observer.watch(Body::file(&archive.path), None);
            self.connection.http(request.with_header("Content-Type", "application/zip").with_body(body))
        };
        let post = HttpRequest::new("POST", format!("/model/{uuid}/charms"))
            .with_query("schema", LOCAL)
            .with_query("revision", &revision.to_string());
        let put = HttpRequest::new("PUT", format!("/model-{uuid}/charms/{name}-{}", &archive.sha256[..7]))
            .with_header(CURL, format!("{LOCAL}:{name}-{revision}"));
        let response = match self.major() {
            2 => send(post.with_query("series", series_of(base)?)).await?,
            major => match send(put).await {
                // The route came in the course of Juju 3.
                Err(error) if major == 3 && is_unknown_route(&error) => send(post).await?,
                response => response?,
            },
        };
        let reply: Value = serde_json::from_slice(&response.body).unwrap_or_default();
        let url = response.header(CURL).or(reply["charm-url"].as_str()).filter(|url| !url.is_empty());
        let url = url.ok_or_else(|| bad_reply("the reply to a charm's upload has no URL"))?;
        let mut added = Added { url: url.into(), origin };
        added.origin.revision = Some(added.revision().into());
        Ok(added)
    }
}

fn is_unknown_route(error: &Error) -> bool {
    matches!(error.code(), Some(ErrorCode::NotFound | ErrorCode::MethodNotAllowed))
}

/// Reads a caller's file without blocking the runtime, and names the file in any error.
pub(super) async fn on_disk<T: Send + 'static, E: Display>(
    what: &str,
    path: &Path,
    read: impl FnOnce(PathBuf) -> Result<T, E> + Send + 'static,
) -> Result<T> {
    let owned = path.to_owned();
    let outcome = tokio::task::spawn_blocking(|| read(owned).map_err(|error| error.to_string())).await;
    let outcome = outcome.map_err(|error| Error::new(ErrorKind::Other, error.to_string()))?;
    outcome.map_err(|why| invalid(format!("cannot use {} as a {what}: {why}", path.display())))
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    // Asked first, since opening a named pipe would block.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

pub(super) fn hex_digest<D: Digest>(path: &Path) -> io::Result<String> {
    let (mut file, mut digest, mut chunk) = (open(path)?, D::new(), vec![0; 64 << 10]);
    loop {
        match file.read(&mut chunk) {
            Ok(0) => return Ok(hex(&digest.finalize())),
            Ok(count) => digest.update(&chunk[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
