//! Reporting the progress of uploads.

use std::fmt;
use std::sync::Arc;

use crate::transport::Body;
use crate::types::Text;

/// How far an upload has got. The count starts again if the controller asks for the file again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UploadProgress {
    /// The name of the resource, or none for the charm itself.
    pub resource: Option<Text>,
    /// The bytes sent so far.
    pub sent: u64,
    /// The total size in bytes.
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
