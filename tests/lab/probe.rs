//! The charm in charms/probe, whose status shows what its hooks have seen.

use juju_api::types::FullStatus;
use juju_api::{Application, Deploy, Model, Wait};
use tempfile::NamedTempFile;

use crate::charm::TestCharm;
use crate::lab::HANG_GUARD;

pub fn pack(edition: u32) -> NamedTempFile {
    TestCharm::new("probe")
        .file("metadata.yaml", include_str!("charms/probe/metadata.yaml"))
        .file("config.yaml", include_str!("charms/probe/config.yaml"))
        .file("actions.yaml", include_str!("charms/probe/actions.yaml"))
        .file("dispatch", include_str!("charms/probe/dispatch"))
        .file("edition", &edition.to_string())
        .pack()
}

/// Deploys edition 0 under this name.
pub async fn deploy(model: &Model, name: &str, options: impl FnOnce(Deploy) -> Deploy) -> Application {
    let charm = pack(0);
    model.deploy(options(Deploy::local(charm.path()).name(name).base("ubuntu@22.04"))).await.unwrap();
    model.application(name).unwrap()
}

/// Waits until these applications are active.
pub async fn active(model: &Model, applications: &[&str]) -> FullStatus {
    model.wait(Wait::active(applications).timeout(HANG_GUARD).fail_on_error()).await.unwrap()
}

/// What a unit's hooks have recorded under a key, such as `note` or `backend:db/0`.
pub fn fact<'a>(status: &'a FullStatus, unit: &str, key: &str) -> Option<&'a str> {
    let mut facts = status.unit(unit)?.workload_status.info.split(' ');
    facts.find_map(|fact| fact.strip_prefix(key)?.strip_prefix('='))
}
