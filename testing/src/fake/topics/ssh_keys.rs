//! A model's SSH keys. All users share them, and their fingerprints are those of Juju 4.

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    use api::KeyManager;
    routes.read(KeyManager::LIST_KEYS, "entities mode", |model, request| {
        let listed = model.ssh_keys.iter().map(|(fingerprint, key)| if request.mode { key } else { fingerprint });
        each(request.entities.entities, |_| Ok(listed.clone().cloned().collect()))
    });
    routes.on(KeyManager::ADD_KEYS, "user ssh_keys", |call, request| {
        let keys = &mut call.model_mut(Access::Admin)?.ssh_keys;
        each(request.ssh_keys, |key| {
            let fingerprint = fingerprint(&key).ok_or_else(|| failure("invalid ssh key"))?;
            ensure(!keys.contains_key(&fingerprint), || failure("duplicate ssh key"))?;
            keys.insert(fingerprint, key);
            Ok(())
        })
    });
    routes.on(KeyManager::DELETE_KEYS, "user ssh_keys", |call, request| {
        let keys = &mut call.model_mut(Access::Admin)?.ssh_keys;
        each(request.ssh_keys, |id| {
            let before = keys.len();
            keys.retain(|fingerprint, key| *fingerprint != id && key.splitn(3, ' ').nth(2) != Some(&id));
            ensure(keys.len() < before, || failure(format_args!("key not found: {id}")))
        })
    });
}

fn fingerprint(key: &str) -> Option<Text> {
    let body = BASE64_STANDARD.decode(key.split(' ').nth(1)?).ok()?;
    Some(format!("SHA256:{}", BASE64_STANDARD_NO_PAD.encode(Sha256::digest(body))).into())
}
