//! Finds what a charm's `lxd-profile.yaml` may do only with `force`. For a local charm, only the client checks this.

use crate::text_file::FileError;
use crate::yaml::Entry;

const HARMLESS_DEVICES: [&str; 4] = ["gpu", "unix-block", "unix-char", "usb"];
const RESERVED_SETTINGS: [&str; 3] = ["boot", "limits", "migration"];

pub(super) fn check(profile: &Entry<'_>) -> Result<(), FileError> {
    let (devices, config) = (profile.get("devices")?, profile.get("config")?);
    for name in devices.keys()? {
        let kind = devices.get(name)?.get("type")?;
        if let Some(found) = kind.text()?.filter(|found| !HARMLESS_DEVICES.contains(found)) {
            return Err(kind.error(format!("a charm may not have a device of the type {found:?}")));
        }
    }
    match config.keys()?.into_iter().find(|key| RESERVED_SETTINGS.iter().any(|prefix| key.starts_with(prefix))) {
        Some(key) => Err(config.get(key)?.error("a charm may not set this")),
        None => Ok(()),
    }
}
