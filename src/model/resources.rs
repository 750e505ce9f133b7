//! Listing, staging and uploading an application's resources.

use std::path::PathBuf;

use super::charms::{CHARMHUB, ModelCharm};
use super::journal::Cause;
use crate::charm::{Blob, CheckedOptions, Observer, Prepared, Source, UploadProgress};
use crate::checksum::hex;
use crate::error::bad_reply;
use crate::model::Application;
use crate::transport::HttpRequest;
use crate::types::{AddPendingResourcesArgs, CharmResource, CharmResourceMeta, CharmUrlAndOrigin, Map, Resource, Text};
use crate::{Error, Result};

const UPLOAD: &str = "upload";
const NEWEST: i64 = -1;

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
        Self { name: name.into(), source: Source::Upload(Blob::Path(path.into())), observer: Observer::default() }
    }

    /// Bytes to upload.
    pub fn bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), source: Source::Upload(Blob::bytes(bytes)), observer: Observer::default() }
    }

    /// A container image, such as `registry.example.com/db:14`.
    pub fn image(name: impl Into<String>, image: impl Into<String>) -> Self {
        Self { name: name.into(), source: Source::Image(image.into().into()), observer: Observer::default() }
    }

    /// Calls `report` as the upload goes.
    pub fn on_progress(mut self, report: impl Fn(&UploadProgress) + Send + Sync + 'static) -> Self {
        self.observer = Observer::new(report);
        self
    }
}

/// A local charm's resource counts as an upload even before there is one.
fn is_uploaded(resource: &Resource) -> bool {
    resource.origin == UPLOAD && !resource.fingerprint.is_empty()
}

impl Application {
    /// Lists the application's resources.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// for resource in application.resources().await? {
    ///     println!("{} from {}", resource.name, resource.origin);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn resources(&self) -> Result<Vec<Resource>> {
        let resources = self.list_resources().await?;
        // Juju lists no resources for an application that does not exist, and reports no error.
        if resources.is_empty() {
            self.model().status_with_application(self.name()).await?;
        }
        Ok(resources)
    }

    pub(super) async fn list_resources(&self) -> Result<Vec<Resource>> {
        let listing = self.model().connection.resources()?.list_resources([self.tag()]).one().await?;
        Ok(listing.resources)
    }

    /// Replaces one resource, and leaves the charm as it is.
    ///
    /// # Errors
    ///
    /// A file that cannot be read, or a resource that the charm does not declare, is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AttachResource;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.attach_resource(AttachResource::file("theme", "theme.zip")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn attach_resource(&self, attach: AttachResource) -> Result<()> {
        let prepared = attach.source.prepare(&attach.name).await?;
        let declared = self.resources().await?.into_iter().map(|each| {
            let meta = CharmResourceMeta::default().with_type(each.r#type).with_path(each.path);
            (each.name.clone(), meta.with_name(each.name))
        });
        let declared = declared.collect();
        let resource = prepared.fit(&attach.name, &declared)?;
        let before = self.model().before_change().await?;
        let outcome = self.upload(resource, &prepared, None, &attach.observer).await;
        // Juju runs `upgrade-charm` only if the content differs.
        before.record(&outcome, [(self.name().into(), Cause::Charm)], false);
        outcome
    }

    /// Returns the declared resources that a refresh to `charm` would change.
    pub(super) async fn outdated_resources(
        &self,
        charm: &ModelCharm,
        mut declared: Map<CharmResourceMeta>,
        current: &[Resource],
        options: &CheckedOptions,
    ) -> Result<Map<CharmResourceMeta>> {
        let follows_store = |resource: &Resource| {
            charm.origin.source == CHARMHUB && !is_uploaded(resource) && !options.resources.contains_key(&resource.name)
        };
        let mut newest = Vec::new();
        if current.iter().any(follows_store) {
            let query = CharmUrlAndOrigin::default().with_charm_url(&charm.url).with_charm_origin(charm.origin.clone());
            newest.extend(self.model().connection.charms()?.list_charm_resources([query]).await?.into_iter().flatten());
        }
        if let Some(error) = newest.iter().find_map(|resource| resource.error.clone()) {
            return Err(Error::from(error).context("cannot list the charm's resources"));
        }
        declared.retain(|name, _| {
            let Some(current) = current.iter().find(|resource| resource.name == *name) else { return true };
            match options.resources.get(name) {
                Some(Prepared::Revision(revision)) => {
                    current.origin == UPLOAD || current.revision != i64::from(*revision)
                }
                Some(Prepared::Upload(content)) => {
                    current.origin != UPLOAD || hex(&current.fingerprint) != content.sha384
                }
                None => {
                    let is_newest = newest.iter().any(|it| it.name == *name && it.revision == current.revision);
                    follows_store(current) && (current.origin == UPLOAD || !is_newest)
                }
            }
        });
        Ok(declared)
    }

    /// Reserves and uploads the resources that must change with a charm, and returns their ids by name.
    ///
    /// Those that the caller does not name follow Charmhub, unless a file was uploaded for them earlier.
    pub(super) async fn stage_resources(
        &self,
        charm: &ModelCharm,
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
                (None, Some(current)) if !from_charmhub || is_uploaded(current) => continue,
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
    pub(super) async fn replace_resources(
        &self,
        charm: &ModelCharm,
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
