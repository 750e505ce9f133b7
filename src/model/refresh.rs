//! Moving an application to another revision of its charm.

use std::path::PathBuf;

use super::charms::{Added, CHARMHUB};
use crate::charm::{Archive, CharmOptions, CheckedOptions, Declared, base_of, charm_setters, choose_base};
use crate::error::{bad_reply, invalid, some_of};
use crate::model::{Application, Deployed};
use crate::types::{
    ApplicationGet, ApplicationSetCharm, Channel, ErrorCode, Map, Resource, ServerError, StorageConstraints,
    StorageDirective, Text,
};
use crate::{Error, Result};

/// What to refresh an application to. See [`Application::refresh`].
///
/// A [`channel`](Self::channel) without a track keeps the application's track. Resources that are not named follow
/// the channel, unless a file was uploaded for them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Refresh {
    path: Option<PathBuf>,
    force_units: bool,
    options: CharmOptions,
}

impl Refresh {
    /// The newest revision in the application's channel on Charmhub.
    pub fn new() -> Self {
        Self::default()
    }

    /// The charm in this `.charm` file, which must have the name of the present one.
    pub fn local(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..Self::default() }
    }

    /// Also refreshes units that are in error.
    pub fn force_units(mut self) -> Self {
        self.force_units = true;
        self
    }

    charm_setters!();
}

impl Application {
    /// Moves to another revision of the charm, and says what was chosen. The base stays as it is.
    ///
    /// It is no error if the application has that revision already. Units follow in their own time.
    pub async fn refresh(&self, refresh: Refresh) -> Result<Deployed> {
        let archive = match &refresh.path {
            Some(path) => Some(Archive::read(path).await?),
            None => None,
        };
        let mut options = refresh.options.check(archive.is_some()).await?;
        let facade = self.model().connection.application()?;
        let present = facade.get_charm_url_origin(&ApplicationGet::default().with_application(self.name())).await?;
        let present = Added { url: present.url, origin: present.charm_origin };
        let resources = self.resources().await?;
        let (charm, declared) = match archive {
            Some(archive) => self.next_from_archive(present, archive, &resources, &options).await?,
            None => self.next_from_charmhub(present, &mut options).await?,
        };

        let mut args = ApplicationSetCharm::default()
            .with_application(self.name())
            .with_charm_url(&charm.url)
            .with_charm_origin(charm.origin.clone())
            .with_force(options.force)
            .with_force_units(refresh.force_units);
        // Juju 4 replaces a resource as soon as it is staged, so there that must wait until the charm is accepted.
        let is_juju_4 = self.model().major() >= 4;
        let must_wait = |(name, _): &(Text, _)| is_juju_4 && resources.iter().any(|resource| resource.name == *name);
        let (later, first): (Vec<_>, Vec<_>) = declared.resources.into_iter().partition(must_wait);
        args.resource_ids = self.stage_resources(&charm, &Map::from_iter(first), &resources, &options).await?;
        args.storage_constraints = options.storage.iter().map(|(name, each)| (name, constraints(each))).collect();
        args.endpoint_bindings = options.bindings.clone();
        let mut config = options.config.clone();
        match self.model().major() {
            2 => (args.force_series, args.config_settings) = (options.force, std::mem::take(&mut config).into()),
            3 => (args.force_base, args.config_settings) = (options.force, std::mem::take(&mut config).into()),
            // Juju 4 reads `force` for `force_units`, and ignores configuration.
            _ => (args.force_base, args.force) = (options.force, refresh.force_units),
        }
        facade.set_charm(&args).await?;
        let unfinished =
            |what: &str, error: Error| error.context(format_args!("refreshed to {}, but {what}", charm.url));
        let replaced = self.replace_resources(&charm, later, &resources, &options).await;
        replaced.map_err(|error| unfinished("some resources may be old or missing; refresh again", error))?;
        if !config.is_empty() {
            self.set_config(config).await.map_err(|error| unfinished("not configured", error))?;
        }
        self.check_bound(&options.bindings).await.map_err(|error| unfinished("cannot confirm its bindings", error))?;
        Ok(charm.deployed_as(self.clone()))
    }

    /// Before Juju 4, a space that does not exist makes a refresh drop all its bindings without a word.
    async fn check_bound(&self, wanted: &Map<Text>) -> Result<()> {
        if wanted.is_empty() {
            return Ok(());
        }
        let info = self.model().connection.application()?.applications_info([self.tag()]).one().await?;
        let missed = wanted.iter().filter(|(endpoint, space)| info.endpoint_bindings.get(endpoint) != Some(space));
        let spaces: Vec<_> = missed.map(|(_, space)| space).collect();
        if spaces.is_empty() {
            return Ok(());
        }
        Err(ServerError::new(ErrorCode::NotFound, format!("a space was not found among: {}", some_of(&spaces))).into())
    }

    async fn next_from_archive(
        &self,
        present: Added,
        archive: Archive,
        resources: &[Resource],
        options: &CheckedOptions,
    ) -> Result<(Added, Declared)> {
        let (model, declared) = (self.model(), &archive.declared);
        let name = model.declared_by(&present).await?.name;
        if name != declared.name {
            return Err(invalid(format!(
                "{} runs the charm {name}, but the file holds {}",
                self.name(),
                declared.name
            )));
        }
        declared.check_resources(options)?;
        declared.check_images(options, resources)?;
        let base = choose_base(
            base_of(&present.origin).as_ref(),
            &declared.bases(),
            options.force,
            &model.connection.release(),
        )?;
        let architecture = present.origin.architecture.unwrap_or_default();
        Ok((model.upload_charm(&archive, &architecture, &base, &options.observer).await?, archive.declared))
    }

    async fn next_from_charmhub(&self, present: Added, options: &mut CheckedOptions) -> Result<(Added, Declared)> {
        if present.origin.source != CHARMHUB {
            let message = format!("{} runs {}, which is not from Charmhub", self.name(), present.url);
            return Err(invalid(format!("{message}; use `Refresh::local`")));
        }
        let model = self.model();
        let name = name_in(&present.url).ok_or_else(|| bad_reply("a charm's URL has no name"))?;
        let name = name.to_owned();
        let present = present.deployed_as(self.clone());
        options.channel = match (options.channel.take(), present.channel) {
            (Some(asked), Some(present)) => Some(on_track_of(&present, asked)?),
            (asked, present) => asked.or(present),
        };
        let base = Some(&present.base).filter(|base| !base.name.is_empty());
        let charm = model.add_from_charmhub(&name, &present.architecture, base, options).await?;
        let declared = model.declared_by(&charm).await?;
        declared.check_resources(options)?;
        Ok((charm, declared))
    }
}

/// The `db` of `ch:db-7` or `ch:amd64/jammy/db-7`.
fn name_in(url: &str) -> Option<&str> {
    Some(url.rsplit([':', '/']).next()?.rsplit_once('-')?.0)
}

fn on_track_of(present: &Channel, asked: Channel) -> Result<Channel> {
    match (present.track(), asked.track()) {
        (Some(track), None) => Ok(format!("{track}/{asked}").parse()?),
        _ => Ok(asked),
    }
}

fn constraints(directive: &StorageDirective) -> StorageConstraints {
    let mut constraints = StorageConstraints::default().with_count(directive.count);
    constraints.pool = Some(directive.pool.clone()).filter(|pool| !pool.is_empty());
    constraints.size = Some(directive.size).filter(|size| *size > 0);
    constraints
}
