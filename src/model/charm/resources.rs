//! The files and images that a charm needs beside its code.

use std::path::PathBuf;

use sha2::{Digest, Sha384};

use super::upload::{Observer, hex, hex_digest, on_disk};
use super::{Added, CHARMHUB, CheckedOptions, Declared};
use crate::errors::{bad_reply, invalid, some_of};
use crate::model::check_word;
use crate::tags::ParseError;
use crate::transport::{Body, HttpRequest};
use crate::types::{AddPendingResourcesArgs, CharmResource, CharmResourceMeta, Map, Resource, Text};
use crate::{Application, Result, UploadProgress};

const IMAGE: &str = "oci-image";
const UPLOAD: &str = "upload";
const NEWEST: i64 = -1;

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    Image(String),
    Revision(u32),
}

pub enum Prepared {
    Upload(Content),
    Revision(u32),
}

pub struct Content {
    body: Body,
    sha384: String,
    is_image: bool,
}

impl Source {
    pub(super) async fn prepare(self, name: &str) -> Result<Prepared> {
        check_word("resource name", name, "database-image")?;
        let content = match self {
            Self::Revision(revision) => return Ok(Prepared::Revision(revision)),
            Self::File(path) => {
                let sha384 = on_disk("resource", &path, |path| hex_digest::<Sha384>(&path)).await?;
                Content { body: Body::file(path), sha384, is_image: false }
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
    /// The declaration of the resource that this is given for.
    fn fit<'a>(&self, name: &str, declared: &'a Map<CharmResourceMeta>) -> Result<&'a CharmResourceMeta> {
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

impl Declared {
    pub fn check_resources(&self, options: &CheckedOptions) -> Result<()> {
        options.resources.iter().try_for_each(|(name, given)| given.fit(name, &self.resources).map(drop))
    }

    /// A local charm has no store to fall back on, and its pods cannot start without their images.
    pub fn check_images(&self, options: &CheckedOptions, current: &[Resource]) -> Result<()> {
        let is_provided =
            |name: &Text| options.resources.contains_key(name) || current.iter().any(|each| each.name == *name);
        match self.resources.iter().find(|(name, meta)| meta.r#type == IMAGE && !is_provided(name)) {
            Some((name, _)) => Err(invalid(format!("a local charm needs a `resource_image` for {name:?}"))),
            None => Ok(()),
        }
    }
}

/// A new file or image for one of an application's resources. See [`Application::attach_resource`].
#[derive(Clone, Debug)]
#[must_use]
pub struct AttachResource {
    name: String,
    source: Source,
    observer: Observer,
}

impl AttachResource {
    /// A file to upload.
    ///
    /// For an image in a private registry, give a YAML file with `registrypath`, `username` and `password`.
    pub fn file(name: impl Into<String>, path: impl Into<PathBuf>) -> Self {
        Self { name: name.into(), source: Source::File(path.into()), observer: Observer::default() }
    }

    /// A container image, such as `registry.example.com/db:14`.
    pub fn image(name: impl Into<String>, image: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source::Image(image.into()), observer: Observer::default() }
    }

    /// Calls `report` as the upload goes.
    pub fn on_progress(mut self, report: impl Fn(&UploadProgress) + Send + Sync + 'static) -> Self {
        self.observer = Observer::new(report);
        self
    }
}

impl Application {
    /// The resources that its units are given.
    pub async fn resources(&self) -> Result<Vec<Resource>> {
        let listing = self.model().connection.resources()?.list_resources([self.tag()]).one().await?;
        Ok(listing.resources)
    }

    /// Replaces one resource, and leaves the charm as it is.
    pub async fn attach_resource(&self, attach: AttachResource) -> Result<()> {
        let prepared = attach.source.prepare(&attach.name).await?;
        let declared = self.resources().await?.into_iter().map(|each| {
            let meta = CharmResourceMeta::default().with_type(each.r#type).with_path(each.path);
            (each.name.clone(), meta.with_name(each.name))
        });
        self.upload(prepared.fit(&attach.name, &declared.collect())?, &prepared, None, &attach.observer).await
    }

    /// Reserves and uploads the resources that must change with a charm, and gives their ids by name.
    ///
    /// Those that the caller does not name follow Charmhub, unless a file was uploaded for them earlier.
    pub(in crate::model) async fn stage_resources(
        &self,
        charm: &Added,
        declared: &Map<CharmResourceMeta>,
        current: &[Resource],
        options: &CheckedOptions,
    ) -> Result<Map<Text>> {
        let from_charmhub = charm.origin.source == CHARMHUB;
        let mut wanted = Vec::new();
        for (name, meta) in declared {
            let current = current.iter().find(|resource| resource.name == *name);
            let (origin, revision) = match (options.resources.get(name), current) {
                (Some(Prepared::Revision(revision)), _) => ("store", i64::from(*revision)),
                (Some(Prepared::Upload(_)), _) => (UPLOAD, 0),
                (None, Some(current)) if !from_charmhub || current.origin == UPLOAD => continue,
                (None, _) if from_charmhub => ("store", NEWEST),
                (None, _) => (UPLOAD, 0),
            };
            let resource = CharmResource::default().with_name(name).with_type(&meta.r#type).with_path(&meta.path);
            wanted.push(resource.with_description(&meta.description).with_origin(origin).with_revision(revision));
        }
        if wanted.is_empty() {
            return Ok(Map::default());
        }
        let args = AddPendingResourcesArgs::default()
            .with_tag(self.tag().clone())
            .with_url(&charm.url)
            .with_charm_origin(charm.origin.clone())
            .with_resources(wanted);
        let ids = self.model().connection.resources()?.add_pending_resources(&args).await?;
        if ids.len() != args.resources.len() {
            let message = format!("the controller reserved {} of {} resources", ids.len(), args.resources.len());
            return Err(bad_reply(message));
        }
        let ids: Map<Text> = args.resources.into_iter().map(|resource| resource.name).zip(ids).collect();
        for (name, id) in &ids {
            if let Some(given) = options.resources.get(name) {
                self.upload(given.fit(name, declared)?, given, Some(id), &options.observer).await?;
            }
        }
        Ok(ids)
    }

    /// For Juju 4, which tells the units of an upload only if it was not staged.
    pub(in crate::model) async fn replace_resources(
        &self,
        charm: &Added,
        declared: Vec<(Text, CharmResourceMeta)>,
        current: &[Resource],
        options: &CheckedOptions,
    ) -> Result<()> {
        let mut from_store = Map::new();
        for (name, meta) in declared {
            match options.resources.get(&name) {
                Some(given @ Prepared::Upload(_)) => self.upload(&meta, given, None, &options.observer).await?,
                _ => drop(from_store.insert(name, meta)),
            }
        }
        self.stage_resources(charm, &from_store, current, options).await.map(drop)
    }

    async fn upload(
        &self,
        meta: &CharmResourceMeta,
        given: &Prepared,
        pending_id: Option<&str>,
        observer: &Observer,
    ) -> Result<()> {
        let Prepared::Upload(content) = given else { return Ok(()) };
        let model = self.model();
        // Units get the file under the name that the charm declares, whatever it is called here.
        let file_name = if meta.path.is_empty() { &meta.name } else { &meta.path };
        let file_name = file_name.replace(|each: char| !each.is_ascii_graphic() || "\"\\".contains(each), "_");
        let mut request = HttpRequest::new("PUT", format!("/model/{}/applications", model.tag.id()))
            .with_segment(self.name())
            .with_segment("resources")
            .with_segment(&meta.name)
            .with_header("Content-Type", "application/octet-stream")
            .with_header("Content-Sha384", &content.sha384)
            .with_header("Content-Disposition", format!("form-data; filename=\"{file_name}\""))
            .with_body(observer.watch(content.body.clone(), Some(&meta.name)));
        if let Some(id) = pending_id {
            request = request.with_query("pendingid", id);
        }
        model.connection.http(request).await.map(drop)
    }
}
