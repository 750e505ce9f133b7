//! Moving an application to another revision of its charm.

mod bindings;
mod next_charm;

use std::collections::HashSet;
use std::path::PathBuf;

use super::charms::ModelCharm;
use super::journal::Cause;
use super::{Application, Deployed};
use crate::charm::{Archive, Blob, CharmOptions, CheckedOptions, charm_setters};
use crate::error::{invalid, unsupported};
use crate::names::charm_name;
use crate::options::StrOr;
use crate::types::{
    ApplicationGet, ApplicationSetCharm, Base, ConfigSet, Map, StorageConstraints, StorageDirective, Text, Value,
};
use crate::{Error, Result};

/// What to refresh an application to. See [`Application::refresh`].
///
/// A [`channel`](Self::channel) without a track keeps the application's track. Resources that are not named follow
/// the channel, unless a file was uploaded for them.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Refresh {
    local: Option<Blob>,
    switch: Option<String>,
    added: Option<ModelCharm>,
    base: Option<String>,
    force_base: bool,
    force_units: bool,
    options: CharmOptions,
}

impl Refresh {
    /// The newest revision in the application's channel on Charmhub.
    ///
    /// An application that runs a local charm needs a [`channel`](Self::channel), and goes back to the charm of that name.
    pub fn new() -> Self {
        Self::default()
    }

    /// The charm in this `.charm` file or directory, which must have the name of the present one.
    pub fn local(path: impl Into<PathBuf>) -> Self {
        Self { local: Some(Blob::Path(path.into())), ..Self::default() }
    }

    /// The charm whose `.charm` file has these bytes. It must have the name of the present one.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self { local: Some(Blob::bytes(bytes)), ..Self::default() }
    }

    /// Another charm on Charmhub, in the application's channel unless you name one.
    pub fn switch(charm: impl Into<String>) -> Self {
        Self { switch: Some(charm.into()), ..Self::default() }
    }

    /// Takes the revision for this base, such as `ubuntu@24.04`. Existing machines keep theirs. Juju 2 cannot.
    pub fn base(mut self, base: impl StrOr<Base>) -> Self {
        self.base = Some(base.to_string());
        self
    }

    /// Gives the charm the use of the model's cloud credential, or takes it away.
    pub fn trust(self, is_trusted: bool) -> Self {
        self.config("trust", is_trusted)
    }

    /// Proceeds even if the charm does not support the base, and forces nothing else.
    pub fn force_base(mut self) -> Self {
        self.force_base = true;
        self
    }

    /// Also refreshes units that are in error.
    pub fn force_units(mut self) -> Self {
        self.force_units = true;
        self
    }

    charm_setters!();

    /// A charm that has been chosen and added already.
    pub(crate) fn added(charm: ModelCharm) -> Self {
        Self { added: Some(charm), ..Self::default() }
    }
}

impl Application {
    /// Moves to another revision of the charm or to another charm, and returns what was chosen.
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
        let archive = match refresh.local {
            Some(given) => Some(Archive::read(given).await?),
            None => None,
        };
        let mut options = refresh.options.check(archive.is_some()).await?;
        options.force_base |= refresh.force_base;
        let switch = refresh.switch.map(|name| charm_name(name.strip_prefix("ch:").unwrap_or(&name))).transpose()?;
        let (release, base) = (self.model().release(), refresh.base.map(|base| base.parse::<Base>()).transpose()?);
        if base.is_some() && !release.can_refresh_to_another_base() {
            return Err(unsupported("Juju 2 cannot change the base in a refresh"));
        }
        if !release.reconfigures_from_yaml() {
            options.read_config_yaml(self.name())?;
        }
        let facade = self.model().connection.application()?;
        let present = self.present_charm().await?;
        self.check_spaces_exist(&options.bindings).await?;
        let resources = self.list_resources().await?;
        let (charm, declared) = match (refresh.added, archive) {
            (Some(charm), _) => (charm.clone(), self.model().metadata_of(&charm).await?),
            (None, Some(archive)) => {
                self.next_from_archive(&present, archive, base.clone(), &resources, &options).await?
            }
            (None, None) => self.next_from_charmhub(&present, switch, base.clone(), &mut options).await?,
        };
        self.move_with_default_space(&charm, &mut options.bindings).await?;
        let is_new_charm = charm.url != present.url;
        if !is_new_charm && !options.storage.is_empty() {
            let message =
                format!("{} runs {} already, and Juju changes `storage` only with the charm", self, charm.url);
            return Err(invalid(message));
        }
        let outdated = self.outdated_resources(&charm, declared.resources, &resources, &options).await?;
        let (mut config, floats) = self.config_to_set(&charm, is_new_charm, &options).await?;
        let refreshed = charm.clone().deployed_as(self.clone());
        let is_up_to_date = !is_new_charm
            && refreshed.channel == present.deployed_as(self.clone()).channel
            && outdated.is_empty()
            && !refresh.force_units
            && self.unbound_spaces(&options.bindings).await?.is_empty();
        if is_up_to_date {
            return Ok(Deployed { changed: self.configure(config, &options).await?, ..refreshed });
        }

        config.extend(floats);
        let is_deferred = |(name, _): &(Text, _)| {
            release.applies_staged_resources() && resources.iter().any(|resource| resource.name == *name)
        };
        let (later_resources, staged): (Vec<_>, Vec<_>) = outdated.into_iter().partition(is_deferred);
        // Juju ignores the configuration that comes with the charm that it has already.
        let goes_with_charm = |(key, value): &(Text, Text)| {
            is_new_charm
                && (key != "trust" || release.refresh_takes_trust())
                && release.refresh_takes_config()
                && (options.config_yaml.is_none() || release.refresh_merges_options_with_file())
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
        *(if release.uses_series() { &mut args.force_series } else { &mut args.force_base }) = options.force_base;
        if is_new_charm && release.refresh_takes_config() {
            args.config_settings_yaml = options.config_yaml.take().map(Into::into);
        }
        args.storage_constraints = options.storage.iter().map(|(name, each)| (name, constraints(each))).collect();
        args.resource_ids = self.stage_resources(&charm, &Map::from_iter(staged), &resources, &options).await?;
        let before = self.model().before_change().await?;
        let outcome = facade.set_charm(&args).await;
        before.record(&outcome, [(self.name().into(), Cause::Charm)], is_new_charm);
        outcome?;

        let unfinished = |what: &str, error: Error| {
            error.context(format_args!("refreshed to {}, but {what}", charm.url)).with_applied(true)
        };
        let configured = self.configure(Map::from_iter(later_config), &options).await;
        configured.map_err(|error| unfinished("not configured", error))?;
        let replaced = self.replace_resources(&charm, later_resources, &resources, &options).await;
        replaced.map_err(|error| unfinished("some resources may be old or missing; refresh again", error))?;
        self.check_bound(&options.bindings).await.map_err(|error| unfinished("cannot confirm its bindings", error))?;
        if base.is_none() {
            return Ok(refreshed);
        }
        // Releases differ in whether the application takes the base that its charm was chosen for.
        let charm_now = self.present_charm().await.map_err(|error| unfinished("cannot confirm its base", error))?;
        Ok(charm_now.deployed_as(self.clone()))
    }

    async fn present_charm(&self) -> Result<ModelCharm> {
        let query = ApplicationGet::default().with_application(self.name());
        let present = self.model().connection.application()?.get_charm_url_origin(&query).await?;
        Ok(ModelCharm { url: present.url, origin: present.charm_origin })
    }

    /// Sets `config`, and then the options of any file. Returns whether that changed anything.
    async fn configure(&self, config: Map<Text>, options: &CheckedOptions) -> Result<bool> {
        let has_pairs = !config.is_empty();
        if has_pairs {
            self.set_config(config).await?;
        }
        let Some(yaml) = options.config_yaml.clone() else { return Ok(has_pairs) };
        let from_file = async {
            let (model, old) = (self.model(), self.config().await?);
            // The pairs go along, or the file would override them.
            let args = ConfigSet::default().with_application(self.name()).with_config(options.config.clone());
            let before = model.before_change().await?;
            let outcome = model.connection.application()?.set_configs([args.with_config_yaml(yaml)]).one().await;
            before.record(&outcome, [(self.name().into(), Cause::Config { old_values: HashSet::new() })], false);
            outcome?;
            Ok(has_pairs || self.config().await.map_err(|error| error.with_applied(true))? != old)
        };
        from_file.await.map_err(|error: Error| if has_pairs { error.with_applied(true) } else { error })
    }

    /// Returns the options to set: those that were asked for and differ, and apart from them those that a refresh would lose.
    async fn config_to_set(
        &self,
        charm: &ModelCharm,
        is_new_charm: bool,
        options: &CheckedOptions,
    ) -> Result<(Map<Text>, Map<Text>)> {
        let mut config = options.config.clone();
        let loses_floats = self.model().release().mishandles_float_options();
        if !loses_floats && (is_new_charm || config.is_empty()) {
            return Ok((config, Map::new()));
        }
        let current = self.config().await?;
        let set_by_user = |key: &str| match current.get(key).filter(|option| option.source == "user")?.value.clone() {
            Value::String(text) => Some(Text::from(text)),
            value => Some(value.to_string().into()),
        };
        if !is_new_charm {
            config.retain(|key, value| set_by_user(key).as_ref() != Some(value));
        }
        let mut floats: Vec<_> =
            current.iter().filter(|(_, it)| it.r#type == "float").map(|(name, _)| name.clone()).collect();
        if loses_floats && is_new_charm && !floats.is_empty() {
            floats = self.model().float_options(charm).await?;
        }
        floats.retain(|name| loses_floats && !config.contains_key(name));
        let kept = floats.into_iter().filter_map(|name| Some((name.clone(), set_by_user(&name)?)));
        Ok((config, kept.collect()))
    }
}

fn constraints(directive: &StorageDirective) -> StorageConstraints {
    let mut constraints = StorageConstraints::default().with_count(directive.count);
    constraints.pool = Some(directive.pool.clone()).filter(|pool| !pool.is_empty());
    constraints.size = Some(directive.size).filter(|size| *size > 0);
    constraints
}
