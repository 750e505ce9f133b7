//! A charm's integration test: deploy, integrate, action, ssh, scp, storage and refresh.
//!
//! ```console
//! $ cargo run --features ssh --example charm_test -- probe.charm newer-probe.charm
//! ```
//!
//! It is written for the charm in `tests/lab/charms/probe`, with a store `data` that may have 0 to 2 instances, and
//! `cargo xtask lab operator` runs it. In a charm's own repository, `test` would be a `#[tokio::test]` in `tests/`.

use std::path::Path;
use std::time::Duration;

use juju_api::model::ssh::Ssh;
use juju_api::{Action, Controller, Deploy, Model, Refresh, Remove, TemporaryModel, Wait};

const TIMEOUT: Duration = Duration::from_secs(900);

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [charm, newer] = &arguments[..] else { anyhow::bail!("usage: charm_test CHARM NEWER_CHARM") };
    test(&Controller::connect_current().await?, charm.as_ref(), newer.as_ref()).await
}

/// Runs every step in one temporary model.
pub async fn test(controller: &Controller, charm: &Path, newer: &Path) -> anyhow::Result<()> {
    // If a step fails, the status and the end of the log are printed, and the model stays for a look.
    let options = TemporaryModel::new("charm-test").timeout(TIMEOUT).keep_on_failure();
    let steps = async |model: Model| {
        deploy_and_integrate(&model, charm).await?;
        an_action_reads_an_uploaded_file(&model).await?;
        storage_comes_and_goes(&model).await?;
        a_refresh_runs_the_newer_charm(&model, newer).await
    };
    controller.with_temporary_model(options, steps).await
}

async fn deploy_and_integrate(model: &Model, charm: &Path) -> anyhow::Result<()> {
    model.deploy(Deploy::local(charm).name("db").base("ubuntu@22.04").config("note", "hello")).await?;
    model.wait(Wait::idle(["db"]).fail_on_error()).await?;
    model.deploy(Deploy::local(charm).name("web").base("ubuntu@22.04").to("0")).await?;
    model.integrate("web:backend", "db:db").await?;

    let settled = model.wait(Wait::active(["db", "web"]).fail_on_error());
    let status = model.fast_forward(Duration::from_secs(30), settled).await?;
    assert!(status.applications["web"].units["web/0"].workload_status.info.contains("backend:db/0=hello"));
    Ok(())
}

async fn an_action_reads_an_uploaded_file(model: &Model) -> anyhow::Result<()> {
    let (db, scratch) = (model.unit("db/leader")?, tempfile::tempdir()?);
    let session = db.ssh(Ssh::new().temporary_key().as_root()).await?;
    std::fs::write(scratch.path().join("seed"), "b\na\n")?;
    session.upload(scratch.path().join("seed"), "/srv/seed").await?;

    db.run(Action::new("shell").param("script", "sort /srv/seed > /srv/sorted")).await?;
    assert_eq!(session.run(["head", "-n1", "/srv/sorted"]).await?.stdout(), "a\n");
    session.download("/srv/sorted", scratch.path().join("sorted")).await?;
    assert_eq!(std::fs::read_to_string(scratch.path().join("sorted"))?, "a\nb\n");
    Ok(())
}

async fn storage_comes_and_goes(model: &Model) -> anyhow::Result<()> {
    let db = model.unit("db/0")?;
    let disk = db.add_storage("data", "rootfs,1M").await?.remove(0);
    // The charm can read the location only once Juju has attached the storage.
    let location = format!("storage-get -s {disk} location");
    while db.exec(&location).await.is_err() {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    disk.detach(Remove::new().wait(TIMEOUT)).await?;
    assert_eq!(db.storage().await?, []);
    Ok(())
}

async fn a_refresh_runs_the_newer_charm(model: &Model, newer: &Path) -> anyhow::Result<()> {
    model.application("db")?.refresh(Refresh::local(newer)).await?;
    let status = model.wait(Wait::active(["db"]).fail_on_error()).await?;
    assert!(status.applications["db"].units["db/0"].workload_status.info.contains("edition=1"));
    Ok(())
}
