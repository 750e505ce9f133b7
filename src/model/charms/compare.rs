//! Tells whether a charm that a model has is the one in a file.

use tempfile::NamedTempFile;

use super::{LOCAL, ModelCharm};
use crate::charm::{Archive, Blob};
use crate::model::Model;
use crate::transport::HttpRequest;
use crate::{Error, ErrorKind, Result};

impl Model {
    pub(crate) async fn holds_same_files(&self, charm: &ModelCharm, archive: &Archive) -> Result<bool> {
        if charm.origin.source != LOCAL || archive.declared.name != charm.name() {
            return Ok(false);
        }
        if self.release().keeps_uploaded_charms() {
            return Ok(charm.origin.hash.as_deref() == Some(archive.sha256.as_str()));
        }
        let copy =
            NamedTempFile::new().map_err(|error| Error::new(ErrorKind::Other, error).context("cannot save a charm"))?;
        let (copy, request) =
            (copy.into_temp_path(), HttpRequest::new("GET", format!("/model/{}/charms", self.tag.id())));
        let download = self.connection.download(request.with_query("url", &charm.url).with_query("file", "*")).await;
        let saved = async { Ok::<_, Error>(download?.save(&copy).await?) }.await;
        saved.map_err(|error| error.context(format_args!("cannot compare {}", charm.url)).with_applied(false))?;
        archive.has_same_files(Blob::Path(copy.to_path_buf())).await
    }
}
