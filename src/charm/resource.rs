//! The files and images that a charm needs beside its code.

use sha2::{Digest, Sha384};

use super::{Blob, CheckedOptions, Metadata};
use crate::Result;
use crate::checksum::hex;
use crate::error::{invalid, some_of};
use crate::names::check_word;
use crate::tags::ParseError;
use crate::transport::Body;
use crate::types::{CharmResourceMeta, Map, Resource, Text};

const IMAGE: &str = "oci-image";

#[derive(Clone, Debug)]
pub enum Source {
    Upload(Blob),
    Image(Text),
    Revision(u32),
}

pub enum Prepared {
    Upload(Content),
    Revision(u32),
}

pub struct Content {
    pub body: Body,
    pub sha384: String,
    is_image: bool,
}

impl Source {
    pub async fn prepare(self, name: &str) -> Result<Prepared> {
        check_word("resource name", name, "database-image")?;
        let content = match self {
            Self::Revision(revision) => return Ok(Prepared::Revision(revision)),
            Self::Upload(blob) => {
                let sha384 = blob.read_as("resource", Blob::hex_digest::<Sha384>).await?;
                Content { body: blob.body(), sha384, is_image: false }
            }
            Self::Image(image) => {
                let is_allowed = |each: char| each.is_ascii_alphanumeric() || "._-/:@[]".contains(each);
                if image.is_empty() || !image.chars().all(is_allowed) {
                    let why = "it must be a registry's path, with a tag or a digest if wanted";
                    return Err(ParseError::new("image", &image, why, "registry.example.com/db:14").into());
                }
                let yaml = format!("registrypath: \"{image}\"\n");
                Content { sha384: hex(&Sha384::digest(&yaml)), body: Body::bytes(yaml), is_image: true }
            }
        };
        Ok(Prepared::Upload(content))
    }
}

impl Prepared {
    /// Returns the declaration of the resource that this is given for.
    pub fn fit<'a>(&self, name: &str, declared: &'a Map<CharmResourceMeta>) -> Result<&'a CharmResourceMeta> {
        let Some(meta) = declared.get(name) else {
            let known = some_of(&declared.keys().collect::<Vec<_>>());
            return Err(invalid(format!("the charm has no resource {name:?}; it has: {known}")));
        };
        if meta.r#type != IMAGE && matches!(self, Self::Upload(Content { is_image: true, .. })) {
            return Err(invalid(format!("resource {name:?} is a file, not an image")));
        }
        Ok(meta)
    }
}

impl Metadata {
    pub fn check_resources(&self, options: &CheckedOptions) -> Result<()> {
        options.resources.iter().try_for_each(|(name, given)| given.fit(name, &self.resources).map(drop))
    }

    /// Returns an image that is neither given nor among the `current` resources.
    pub fn missing_image(&self, options: &CheckedOptions, current: &[Resource]) -> Option<&Text> {
        let is_provided =
            |name: &Text| options.resources.contains_key(name) || current.iter().any(|each| each.name == *name);
        self.resources.iter().find(|(name, meta)| meta.r#type == IMAGE && !is_provided(name)).map(|(name, _)| name)
    }
}
