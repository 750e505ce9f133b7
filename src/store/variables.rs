//! A copy of environment variables, so that nothing else reads the process's own.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;

use super::StoreError;

pub(super) struct Variables(HashMap<OsString, OsString>);

impl Variables {
    /// An empty variable counts as unset, as it does to the CLI.
    pub fn new(pairs: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>) -> Self {
        let pairs = pairs.into_iter().map(|(name, value)| (name.into(), value.into()));
        Self(pairs.filter(|(_, value)| !value.is_empty()).collect())
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.0.get(&OsString::from(name)).map(PathBuf::from)
    }

    pub fn text(&self, name: &str) -> Result<Option<String>, StoreError> {
        let value = self.0.get(&OsString::from(name)).cloned();
        value.map(OsString::into_string).transpose().map_err(|_| StoreError::new("this is not UTF-8 text").at(name))
    }

    /// Returns where the CLI keeps its files.
    pub fn store_directory(&self) -> Result<PathBuf, StoreError> {
        let under = |name, tail| self.path(name).map(|path| path.join(tail));
        let usual = if cfg!(windows) {
            under("APPDATA", "Juju")
        } else {
            under("XDG_DATA_HOME", "juju").or_else(|| under("HOME", ".local/share/juju"))
        };
        self.path("JUJU_DATA")
            .or(usual)
            .ok_or_else(|| StoreError::new("there is no home directory to find Juju's files in; set JUJU_DATA"))
    }
}
