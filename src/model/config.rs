//! The configuration of a model and of an application.

use std::fmt;

use serde::Serialize;

use crate::model::{Application, Model};
use crate::options::{Values, as_strings, check_key, check_model_key};
use crate::types::{ApplicationGet, ApplicationUnset, ConfigSet, ConfigValue, Map, Text, Value};
use crate::{Result, facades};

/// One of an application's options. `Debug` leaves out the value, since options often hold passwords.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct ConfigOption {
    /// What it is now, which is null if it has neither a value nor a default.
    pub value: Value,
    /// What it is unless set, or null.
    pub default: Value,
    /// Where the value comes from: `user`, `default` or `unset`.
    pub source: Text,
    /// `string`, `int`, `float`, `boolean` or `secret`.
    pub r#type: Text,
    /// The charm's description of it.
    pub description: Text,
}

impl ConfigOption {
    fn read(entry: &Value) -> Self {
        let text = |key: &str| Text::from(entry[key].as_str().unwrap_or_default());
        Self {
            value: entry["value"].clone(),
            default: entry["default"].clone(),
            source: text("source"),
            // Juju's own options, such as `trust`, spell it differently from a charm's.
            r#type: if entry["type"] == "bool" { "boolean".into() } else { text("type") },
            description: text("description"),
        }
    }
}

impl fmt::Debug for ConfigOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConfigOption").field("source", &self.source).field("type", &self.r#type).finish_non_exhaustive()
    }
}

/// One key of a model's configuration. `Debug` leaves out the value, since a proxy's URL may hold a password.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct ModelSetting {
    /// What it is now.
    pub value: Value,
    /// Where the value comes from: `model`, `region`, `controller` or `default`.
    pub source: Text,
}

impl fmt::Debug for ModelSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModelSetting").field("source", &self.source).finish_non_exhaustive()
    }
}

impl Model {
    /// Returns the model's configuration, with the source of each value.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let interval = &model.config().await?["update-status-hook-interval"];
    /// println!("{} (from {})", interval.value, interval.source);
    /// # Ok(()) }
    /// ```
    pub async fn config(&self) -> Result<Map<ModelSetting>> {
        let config = self.connection.model_config()?.model_get().await?.into_iter();
        Ok(config.map(|(key, ConfigValue { value, source, .. })| (key, ModelSetting { value, source })).collect())
    }

    /// Sets these keys, and leaves the others as they are.
    ///
    /// # Errors
    ///
    /// A key that neither this release nor the model has is [`InvalidInput`](crate::ErrorKind::InvalidInput), and the
    /// error suggests the nearest. Juju refuses a bad value. Nothing is changed in either case.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.set_config([("update-status-hook-interval", "1m")]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_config(&self, values: impl IntoIterator<Item = (impl AsRef<str>, impl Serialize)>) -> Result<()> {
        let values = Values::from_iter(values).check()?;
        self.check_config_keys(values.keys()).await?;
        self.connection.model_config()?.model_set(values).await
    }

    /// Resets these keys to their defaults.
    ///
    /// # Errors
    ///
    /// A key that neither this release nor the model has is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.reset_config(["update-status-hook-interval"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn reset_config(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let keys = checked_keys(keys)?;
        self.check_config_keys(keys.iter()).await?;
        self.connection.model_config()?.model_unset(keys).await
    }

    /// Refuses a key that neither this release defines nor the model has.
    async fn check_config_keys(&self, keys: impl Iterator<Item = &Text>) -> Result<()> {
        let mut current = None;
        for key in keys {
            check_key(key)?;
            let Err(unknown) = check_model_key(&self.release(), key) else { continue };
            if current.is_none() {
                current = Some(self.config().await?);
            }
            if !current.as_ref().is_some_and(|config| config.contains_key(key)) {
                return Err(unknown);
            }
        }
        Ok(())
    }
}

impl Application {
    /// Returns the charm's options, and Juju's own such as `trust`.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// for (name, option) in application.config().await? {
    ///     println!("{name} is set by {}", option.source);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn config(&self) -> Result<Map<ConfigOption>> {
        self.read_config(self.model().connection.application()?).await
    }

    pub(super) async fn read_config(&self, client: facades::Application) -> Result<Map<ConfigOption>> {
        let reply = client.get(&ApplicationGet::default().with_application(self.name())).await?;
        let entries = reply.application_config.iter().chain(reply.config.expose());
        Ok(entries.map(|(key, entry)| (key, ConfigOption::read(entry))).collect())
    }

    /// Sets these options, and leaves the others as they are.
    ///
    /// A value is a string, a number or a boolean. Juju converts a string such as `"8080"` to the option's type.
    ///
    /// # Errors
    ///
    /// Any other kind of value is [`InvalidInput`](crate::ErrorKind::InvalidInput). An unknown option or a value of the
    /// wrong type is [`Refused`](crate::ErrorKind::Refused), with the value hidden.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.set_config([("port", 8080)]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_config(&self, values: impl IntoIterator<Item = (impl AsRef<str>, impl Serialize)>) -> Result<()> {
        let config = as_strings(Values::from_iter(values).check()?)?;
        let args = ConfigSet::default().with_application(self.name()).with_config(config.clone());
        let call = self.model().connection.application()?.set_configs([args]).one();
        self.track_config(config.into_iter().map(|(key, value)| (key, Some(value))).collect(), call).await
    }

    /// Resets these options to their defaults.
    ///
    /// # Errors
    ///
    /// An unknown option is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.reset_config(["port"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn reset_config(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let keys = checked_keys(keys)?;
        let args = ApplicationUnset::default().with_application(self.name()).with_options(keys.clone());
        let client = self.model().connection.application()?;
        let call = async {
            client.unset_applications_config([args]).one().await?;
            if !self.model().release().delays_hook_for_reset() {
                return Ok(());
            }
            let nothing = ConfigSet::default().with_application(self.name());
            match client.__optional().set_configs([nothing]).one().await {
                Err(error) if !error.is_unsupported() => {
                    Err(error.context("reset the options, but cannot tell the units").with_applied(true))
                }
                _ => Ok(()),
            }
        };
        self.track_config(keys.into_iter().map(|key| (key, None)).collect(), call).await
    }
}

fn checked_keys(keys: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Text>> {
    keys.into_iter().map(|key| check_key(key.as_ref()).map(|()| key.as_ref().into())).collect()
}
