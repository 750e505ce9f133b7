//! The CLI's store that a configuration came from.

use std::sync::Arc;

use super::Config;
use crate::Result;

/// What the CLI takes from its store after it has connected. The methods read files.
pub(crate) trait Origin: Send + Sync {
    /// Returns the store's name for this controller.
    fn controller_name(&self) -> &str;

    fn other_controller(&self, name: &str) -> Result<Config>;

    /// Returns the public SSH keys that the CLI gives a new model, one on each line.
    fn ssh_keys(&self) -> Result<String>;
}

impl Config {
    pub(crate) fn with_origin(mut self, origin: impl Origin + 'static) -> Self {
        self.origin = Some(Arc::new(origin));
        self
    }

    /// Returns whether the store has this name for the controller.
    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.controller_name() == name)
    }

    /// Returns `other` with this configuration's connector, middleware and callbacks.
    pub(crate) fn pointed_at(&self, other: Self) -> Self {
        Self {
            target: other.target,
            model: other.model,
            credentials: other.credentials,
            origin: other.origin,
            ..self.clone()
        }
    }
}
