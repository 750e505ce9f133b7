//! Moving an application to another revision of its charm.

use std::path::PathBuf;

use super::charms::{CHARMHUB, ModelCharm};
use super::journal::Cause;
use super::{Application, Deployed};
use crate::charm::{Archive, CharmOptions, CheckedOptions, Metadata, base_of, charm_setters, choose_base};
use crate::error::{bad_reply, invalid, not_found, some_of};
use crate::types::{
    ApplicationGet, ApplicationSetCharm, Channel, Map, Resource, StorageConstraints, StorageDirective, Text, Value,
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

    /// The charm in this `.charm` file or directory, which must have the name of the present one.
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
    /// Moves to another revision of the charm, and returns what was chosen. The base stays as it is.
    ///
    /// If the application is up to date, nothing is changed and [`Deployed::changed`] is false. Otherwise the units
    /// follow in their own time.
    ///
    /// # Errors
    ///
    /// A malformed option, another charm's file, or a charm that lacks the application's base is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput). If the charm is changed but a later step fails, the error says
    /// so and [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Refresh, Wait};
    /// # async fn example(model: juju_api::Model, application: juju_api::Application) -> juju_api::Result<()> {
    /// let refreshed = application.refresh(Refresh::new().channel("candidate")).await?;
    /// if refreshed.changed {
    ///     model.wait(Wait::refreshed([&refreshed])).await?;
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn refresh(&self, refresh: Refresh) -> Result<Deployed> {
        let archive = match &refresh.path {
            Some(path) => Some(Archive::read(path).await?),
            None => None,
        };
        let mut options = refresh.options.check(archive.is_some()).await?;
        let facade = self.model().connection.application()?;
        let present = facade.get_charm_url_origin(&ApplicationGet::default().with_application(self.name())).await?;
        let present = ModelCharm { url: present.url, origin: present.charm_origin };
        let resources = self.list_resources().await?;
        let (charm, declared) = match archive {
            Some(archive) => self.next_from_archive(present.clone(), archive, &resources, &options).await?,
            None => self.next_from_charmhub(&present, &mut options).await?,
        };
        let is_new_charm = charm.url != present.url;
        if !is_new_charm && !options.storage.is_empty() {
            let message =
                format!("{} runs {} already, and Juju changes `storage` only with the charm", self, charm.url);
            return Err(invalid(message));
        }
        let outdated = self.outdated_resources(&charm, declared.resources, &resources, &options).await?;
        let config = self.config_to_set(&charm, is_new_charm, &options).await?;
        let refreshed = charm.clone().deployed_as(self.clone());
        let is_up_to_date = !is_new_charm
            && refreshed.channel == present.deployed_as(self.clone()).channel
            && outdated.is_empty()
            && !refresh.force_units
            && self.unbound_spaces(&options.bindings).await?.is_empty();
        if is_up_to_date {
            let changed = !config.is_empty();
            if changed {
                self.set_config(config).await?;
            }
            return Ok(Deployed { changed, ..refreshed });
        }

        let release = self.model().release();
        let is_deferred = |(name, _): &(Text, _)| {
            release.applies_staged_resources() && resources.iter().any(|resource| resource.name == *name)
        };
        let (later_resources, staged): (Vec<_>, Vec<_>) = outdated.into_iter().partition(is_deferred);
        // Juju ignores the configuration that comes with the charm that it has already.
        let goes_with_charm = |(_, value): &(Text, Text)| {
            is_new_charm
                && release.refresh_takes_config()
                && !(value.is_empty() && release.refresh_resets_empty_options())
        };
        let (config, later_config): (Vec<_>, Vec<_>) = config.into_iter().partition(goes_with_charm);

        let mut args = ApplicationSetCharm::default()
            .with_application(self.name())
            .with_charm_url(&charm.url)
            .with_charm_origin(charm.origin.clone())
            .with_config_settings(Map::from_iter(config))
            .with_endpoint_bindings(options.bindings.clone())
            .with_force(if release.refresh_force_means_units() { refresh.force_units } else { options.force })
            .with_force_units(refresh.force_units);
        *(if release.uses_series() { &mut args.force_series } else { &mut args.force_base }) = options.force;
        args.storage_constraints = options.storage.iter().map(|(name, each)| (name, constraints(each))).collect();
        args.resource_ids = self.stage_resources(&charm, &Map::from_iter(staged), &resources, &options).await?;
        let before = self.model().before_change().await?;
        let outcome = facade.set_charm(&args).await;
        before.record(&outcome, [(self.name().into(), Cause::Charm)], is_new_charm);
        outcome?;

        let unfinished = |what: &str, error: Error| {
            error.context(format_args!("refreshed to {}, but {what}", charm.url)).with_applied(true)
        };
        if !later_config.is_empty() {
            self.set_config(later_config).await.map_err(|error| unfinished("not configured", error))?;
        }
        let replaced = self.replace_resources(&charm, later_resources, &resources, &options).await;
        replaced.map_err(|error| unfinished("some resources may be old or missing; refresh again", error))?;
        self.check_bound(&options.bindings).await.map_err(|error| unfinished("cannot confirm its bindings", error))?;
        Ok(refreshed)
    }

    /// Returns the options to set: those that were asked for and differ, and those that the refresh would lose.
    async fn config_to_set(
        &self,
        charm: &ModelCharm,
        is_new_charm: bool,
        options: &CheckedOptions,
    ) -> Result<Map<Text>> {
        let mut config = options.config.clone();
        let loses_floats = self.model().release().mishandles_float_options();
        if !loses_floats && (is_new_charm || config.is_empty()) {
            return Ok(config);
        }
        let current = self.config().await?;
        let set_by_user = |key: &str| match current.get(key).filter(|option| option.source == "user")?.value.clone() {
            Value::String(text) => Some(Text::from(text)),
            value => Some(value.to_string().into()),
        };
        if !is_new_charm {
            config.retain(|key, value| set_by_user(key).as_ref() != Some(value));
        }
        if loses_floats && is_new_charm && current.values().any(|option| option.r#type == "float") {
            let floats = self.model().float_options(charm).await?;
            let kept = floats.into_iter().filter(|name| !options.config.contains_key(name));
            config.extend(kept.filter_map(|name| Some((name.clone(), set_by_user(&name)?))));
        }
        Ok(config)
    }

    /// Before Juju 4, a space that does not exist makes a refresh drop all its bindings silently.
    async fn check_bound(&self, wanted: &Map<Text>) -> Result<()> {
        match self.unbound_spaces(wanted).await?.as_slice() {
            [] => Ok(()),
            spaces => Err(not_found(format!("a space was not found among: {}", some_of(spaces)))),
        }
    }

    /// Returns the spaces in `wanted` that their endpoints are not bound to.
    async fn unbound_spaces(&self, wanted: &Map<Text>) -> Result<Vec<Text>> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let info = self.model().connection.application()?.applications_info([self.tag()]).one().await?;
        let missed = wanted.iter().filter(|(endpoint, space)| info.endpoint_bindings.get(endpoint) != Some(space));
        Ok(missed.map(|(_, space)| space.clone()).collect())
    }

    async fn next_from_archive(
        &self,
        present: ModelCharm,
        archive: Archive,
        resources: &[Resource],
        options: &CheckedOptions,
    ) -> Result<(ModelCharm, Metadata)> {
        let (model, declared) = (self.model(), &archive.declared);
        let name = model.metadata_of(&present).await?.name;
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

    async fn next_from_charmhub(
        &self,
        present: &ModelCharm,
        options: &mut CheckedOptions,
    ) -> Result<(ModelCharm, Metadata)> {
        if present.origin.source != CHARMHUB {
            let message = format!("{} runs {}, which is not from Charmhub", self.name(), present.url);
            return Err(invalid(format!("{message}; use `Refresh::local`")));
        }
        let model = self.model();
        let name = name_in(&present.url).ok_or_else(|| bad_reply("a charm's URL has no name"))?;
        let (url, origin) = (&present.url, &present.origin);
        let present = present.clone().deployed_as(self.clone());
        options.channel = match (options.channel.take(), present.channel) {
            (Some(asked), Some(present)) => Some(on_track_of(&present, asked)?),
            (asked, present) => asked.or(present),
        };
        let base = Some(&present.base).filter(|base| !base.name.is_empty());
        let mut charm = model.find_on_charmhub(name, &present.architecture, base, options).await?;
        if charm.url == *url {
            // The model has this charm, so only the channel may differ.
            let found = std::mem::replace(&mut charm.origin, origin.clone());
            (charm.origin.track, charm.origin.risk, charm.origin.branch) = (found.track, found.risk, found.branch);
        } else {
            charm = model.add_from_charmhub(charm, options.force).await?;
        }
        let declared = model.metadata_of(&charm).await?;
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
