//! The private keys to log in with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use juju_api_transport::rt;
use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, PrivateKey, decode_secret_key};
use tokio::sync::Mutex;

use super::Identity;
use crate::error::invalid;
use crate::model::Model;
use crate::store::Store;
use crate::{Error, ErrorKind, Result, text_file};

/// Juju 2 and 3 rewrite the whole list for each change, so one of two that overlap is lost.
static CHANGING_KEYS: Mutex<()> = Mutex::const_new(());

pub(super) async fn load(identity: &Identity) -> Result<Vec<Arc<PrivateKey>>> {
    let identity = identity.clone();
    let load = move || match identity {
        Identity::Key(text) => Ok(vec![parse(text.expose())?]),
        Identity::File(path) => Ok(vec![read(&path)?]),
        Identity::Temporary => Ok(vec![PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).map_err(other)?]),
        Identity::Usual => {
            let keys: Vec<_> = usual_paths().iter().flat_map(|path| read(path)).collect();
            let none = || invalid("found no SSH key without a passphrase; say `key_file` or `temporary_key`");
            Some(keys).filter(|keys| !keys.is_empty()).ok_or_else(none)
        }
    };
    Ok(rt::spawn_blocking(load).await.map_err(other)??.into_iter().map(Arc::new).collect())
}

fn usual_paths() -> Vec<PathBuf> {
    let juju = Store::from_env().ok().map(|store| (store.directory().join("ssh"), ["juju_id_ed25519", "juju_id_rsa"]));
    let home = std::env::home_dir().map(|home| (home.join(".ssh"), ["id_ed25519", "id_rsa"]));
    juju.into_iter().chain(home).flat_map(|(directory, names)| names.map(|name| directory.join(name))).collect()
}

fn read(path: &Path) -> Result<PrivateKey> {
    let text = text_file::read(path).map_err(|error| Error::new(ErrorKind::InvalidInput, error))?;
    let text = text.ok_or_else(|| invalid("there is no such file"));
    text.and_then(|text| parse(&text)).map_err(|error| error.context(path.display()))
}

fn parse(text: &str) -> Result<PrivateKey> {
    let lines: Vec<_> = text.trim_start_matches('\u{feff}').lines().map(str::trim).collect();
    let key = decode_secret_key(&lines.join("\n"), None).ok();
    let key = key.filter(|key| matches!(key.algorithm(), Algorithm::Ed25519 | Algorithm::Rsa { .. }));
    key.ok_or_else(|| invalid("this is not a private Ed25519 or RSA key without a passphrase"))
}

fn other(error: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::new(ErrorKind::Other, error)
}

/// A temporary key's place in a model. If it is dropped, a task removes the key.
pub(super) struct Lease(Option<(Model, String)>);

impl Lease {
    pub fn new(model: &Model, key: &PrivateKey) -> Result<Self> {
        let public = key.public_key().to_openssh().map_err(other)?;
        Ok(Self(Some((model.clone(), format!("{} juju-api-temporary-{:08x}", public.trim(), fastrand::u32(..))))))
    }

    /// Adds the key unless the model has it. Another client's change may have lost it.
    pub async fn ensure(&self) -> Result<()> {
        let Some((model, key)) = &self.0 else { return Ok(()) };
        let _changing = CHANGING_KEYS.lock().await;
        model.add_ssh_key(key).await.or_else(|error| if error.is_already_exists() { Ok(()) } else { Err(error) })
    }

    pub async fn end(mut self) {
        // As a task, so that it finishes even if the caller is cancelled.
        let _ = rt::spawn(remove(self.0.take())).await;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.0.is_some() {
            rt::try_spawn(remove(self.0.take()));
        }
    }
}

/// A key that stays behind opens nothing, since its private half is forgotten.
async fn remove(lease: Option<(Model, String)>) {
    let Some((model, key)) = lease else { return };
    let _changing = CHANGING_KEYS.lock().await;
    if let Some(error) = model.remove_ssh_key(key).await.err().filter(|error| !error.is_not_found()) {
        tracing::warn!(%error, "cannot remove a temporary SSH key from the model");
    }
}
