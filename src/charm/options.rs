//! The options that `Deploy` and `Refresh` share.

use std::path::{Path, PathBuf};

use super::progress::{Observer, UploadProgress};
use super::resource::{Prepared, Source};
use crate::Result;
use crate::error::invalid;
use crate::names::check_word;
use crate::options::{Values, as_strings};
use crate::tags::SpaceTag;
use crate::text_file::{self, off_thread};
use crate::types::{Channel, Map, StorageDirective, Text};
use crate::yaml::Document;

/// The options as the caller gave them, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct CharmOptions {
    pub channel: Option<String>,
    pub revision: Option<u32>,
    pub config: Values,
    pub config_file: Option<PathBuf>,
    pub storage: Map<String>,
    pub bindings: Map<Text>,
    pub resources: Map<Source>,
    pub force: bool,
    pub observer: Observer,
}

pub struct CheckedOptions {
    pub channel: Option<Channel>,
    pub revision: Option<u32>,
    pub config: Map<Text>,
    /// The text of a file, which only the controller parses.
    pub config_yaml: Option<Text>,
    pub storage: Map<StorageDirective>,
    pub bindings: Map<Text>,
    pub resources: Map<Prepared>,
    pub force: bool,
    pub force_base: bool,
    pub observer: Observer,
}

impl CharmOptions {
    pub fn observe(&mut self, report: impl Fn(&UploadProgress) + Send + Sync + 'static) {
        self.observer = Observer::new(report);
    }

    pub async fn check(self, is_local: bool) -> Result<CheckedOptions> {
        let pins_resource = self.resources.values().any(|source| matches!(source, Source::Revision(_)));
        if is_local && (self.channel.is_some() || self.revision.is_some() || pins_resource) {
            return Err(invalid("a local charm has no `channel`, `revision` or `resource_revision`"));
        }
        let mut checked = CheckedOptions {
            channel: self.channel.map(|channel| channel.parse()).transpose()?,
            revision: self.revision,
            config: as_strings(self.config.check()?)?,
            config_yaml: None,
            storage: Map::default(),
            bindings: self.bindings,
            resources: Map::default(),
            force: self.force,
            force_base: self.force,
            observer: self.observer,
        };
        if let Some(path) = self.config_file {
            checked.config_yaml = Some(read_config_file(&path).await?.into());
        }
        for (name, directive) in self.storage {
            check_word("storage name", &name, "data")?;
            checked.storage.insert(name, directive.parse()?);
        }
        for (endpoint, space) in &checked.bindings {
            if !endpoint.is_empty() {
                check_word("endpoint name", endpoint, "db")?;
            }
            SpaceTag::new(space)?;
        }
        for (name, source) in self.resources {
            let prepared = source.prepare(&name).await?;
            checked.resources.insert(name, prepared);
        }
        Ok(checked)
    }
}

/// Reads the file that the CLI's `--config` takes.
pub async fn read_config_file(path: &Path) -> Result<String> {
    let read =
        |path: PathBuf| text_file::read(&path).map_err(|error| error.cause)?.ok_or("it does not exist".to_owned());
    let owned = path.to_owned();
    let text = off_thread(move || Ok(read(owned))).await?;
    text.map_err(|why| invalid(format!("cannot use {} as a config file: {why}", path.display())))
}

impl CheckedOptions {
    /// Moves the application's options from the file to `config`, for a controller that cannot read the file.
    pub fn read_config_yaml(&mut self, application: &str) -> Result<()> {
        let Some(yaml) = self.config_yaml.take() else { return Ok(()) };
        let read = || {
            let document: Document = Document::parse("the config file".into(), Some(&yaml))?;
            let section = document.root().get(application)?;
            if section.is_present() { section.to_json_map() } else { Err(section.error("this is missing")) }
        };
        let from_file = as_strings(read().map_err(|error| invalid(error.to_string()))?)?;
        let given = std::mem::replace(&mut self.config, from_file);
        self.config.extend(given);
        Ok(())
    }
}

/// The setters of a builder that has a field `options`.
macro_rules! charm_setters {
    () => {
        /// Sets the Charmhub channel, such as `14/stable`.
        pub fn channel(mut self, channel: impl $crate::options::StrOr<$crate::types::Channel>) -> Self {
            self.options.channel = Some(channel.to_string());
            self
        }

        /// Pins this revision from Charmhub, instead of the channel's newest.
        pub fn revision(mut self, revision: u32) -> Self {
            self.options.revision = Some(revision);
            self
        }

        /// Sets one of the charm's options to a string, a number or a boolean.
        pub fn config(mut self, key: impl AsRef<str>, value: impl serde::Serialize) -> Self {
            self.options.config.insert(key.as_ref(), value);
            self
        }

        /// Sets the options that a YAML file lists under the application's name. Those set by
        /// [`config`](Self::config) take precedence.
        pub fn config_file(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.options.config_file = Some(path.into());
            self
        }

        /// Sets the directive for one of the charm's stores: a pool, a count and a size, such as `ebs,2,10G`.
        pub fn storage(
            mut self,
            name: impl AsRef<str>,
            directive: impl $crate::options::StrOr<$crate::types::StorageDirective>,
        ) -> Self {
            self.options.storage.insert(name.as_ref(), directive.to_string());
            self
        }

        /// Binds an endpoint to a network space. The endpoint `""` sets the default for the others.
        pub fn bind(mut self, endpoint: impl AsRef<str>, space: impl AsRef<str>) -> Self {
            self.options.bindings.insert(endpoint.as_ref(), space.as_ref().into());
            self
        }

        /// Uploads a file as one of the charm's resources.
        ///
        /// For an image in a private registry, give a YAML file with `registrypath`, `username` and `password`.
        pub fn resource_file(mut self, name: impl AsRef<str>, path: impl Into<std::path::PathBuf>) -> Self {
            self.options
                .resources
                .insert(name.as_ref(), $crate::charm::Source::Upload($crate::charm::Blob::Path(path.into())));
            self
        }

        /// Uploads these bytes as one of the charm's resources.
        pub fn resource_bytes(mut self, name: impl AsRef<str>, bytes: impl Into<Vec<u8>>) -> Self {
            let source = $crate::charm::Source::Upload($crate::charm::Blob::bytes(bytes));
            self.options.resources.insert(name.as_ref(), source);
            self
        }

        /// Names the container image for one of the charm's resources, such as `registry.example.com/db:14`.
        pub fn resource_image(mut self, name: impl AsRef<str>, image: impl Into<String>) -> Self {
            self.options.resources.insert(name.as_ref(), $crate::charm::Source::Image(image.into().into()));
            self
        }

        /// Takes this revision of one of the charm's resources from Charmhub.
        pub fn resource_revision(mut self, name: impl AsRef<str>, revision: u32) -> Self {
            self.options.resources.insert(name.as_ref(), $crate::charm::Source::Revision(revision));
            self
        }

        /// Proceeds even if the charm does not support the base or the architecture, assumes what the model lacks, or
        /// has an LXD profile that reaches into the host.
        pub fn force(mut self) -> Self {
            self.options.force = true;
            self
        }

        pub(crate) fn observed_by(mut self, observer: $crate::charm::Observer) -> Self {
            self.options.observer = observer;
            self
        }

        /// Calls `report` as the charm and each resource is uploaded.
        pub fn on_progress(mut self, report: impl Fn(&$crate::charm::UploadProgress) + Send + Sync + 'static) -> Self {
            self.options.observe(report);
            self
        }
    };
}
pub(crate) use charm_setters;
