//! What a connection may still need from the store: its other controllers, and the user's public SSH keys.

use std::fs;
use std::path::PathBuf;

use super::{Store, StoreError};
use crate::connection::Config;
use crate::connection::config::Origin;
use crate::{Result, text_file};

/// The files in `~/.ssh` that the CLI looks for.
const USUAL_KEYS: [&str; 4] = ["id_ed25519.pub", "id_ecdsa.pub", "id_rsa.pub", "identity.pub"];

pub(super) struct StoredController {
    pub store: Store,
    pub name: String,
}

impl Origin for StoredController {
    fn controller_name(&self) -> &str {
        &self.name
    }

    fn other_controller(&self, name: &str) -> Result<Config> {
        self.store.controller(name)
    }

    fn ssh_keys(&self) -> Result<String> {
        let in_home = self.store.home.iter().flat_map(|home| USUAL_KEYS.map(|name| home.join(".ssh").join(name)));
        let mut keys = String::new();
        for path in self.own_key_files().into_iter().chain(in_home) {
            let text = text_file::read(&path).map_err(StoreError::from)?.unwrap_or_default();
            keys.extend(text.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]));
        }
        Ok(keys)
    }
}

impl StoredController {
    /// Returns the public half of each pair of keys in the store.
    fn own_key_files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.store.directory.join("ssh")).into_iter().flatten().flatten();
        let is_public_half = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == "pub") && path.with_extension("").exists()
        };
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).filter(is_public_half).collect();
        paths.sort();
        paths
    }
}
