//! Deploying and refreshing from Charmhub, which a server on loopback stands in for.

#[path = "charmhub/client.rs"]
mod client_only_3_6;
pub mod http;
pub mod stand_in;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use juju_api::transport::{Reply, Request, Transport, TransportError, async_trait};
use juju_api::{AddModel, Deploy, Deployed, ErrorKind, Model, Refresh};

use crate::operations::support::{file_of, unique};
use crate::world::World;

async fn model() -> Model {
    let model = AddModel::new(unique("hub")).config("charmhub-url", stand_in::start().await);
    let model = World.controller().await.add_model(model).await.unwrap();
    let key = if World.major() == 2 { "default-series" } else { "default-base" };
    model.set_config([(key, "")]).await.unwrap();
    model
}

/// What was chosen, once the model has confirmed it.
async fn chosen(deployed: &Deployed) -> (u32, String, String) {
    let status = deployed.model().status().await.unwrap();
    let status = &status.applications[deployed.name()];
    assert_eq!(status.error, None);
    let channel = deployed.channel.as_ref().unwrap().to_string();
    assert_eq!((status.charm.as_str(), status.charm_channel.as_str()), (&*deployed.charm, &*channel));
    // Later releases spell out the track that is meant when none is given.
    (deployed.revision, channel.replace("latest/", ""), deployed.base.track().to_owned())
}

async fn theme(deployed: &Deployed) -> (String, i64) {
    let theme = deployed.resources().await.unwrap().remove(0);
    let number = if theme.origin == "store" { theme.revision } else { theme.size };
    (theme.origin.into(), number)
}

#[tokio::test]
async fn channel_revision_and_base_are_honoured() {
    let model = model().await;
    let db = || Deploy::new("db");
    for (deploy, (revision, channel, base)) in [
        (db(), (1, "stable", "22.04")),
        (db().name("b").base("ubuntu@20.04"), (2, "stable", "20.04")),
        (db().name("c").channel("14/edge"), (4, "14/edge", "22.04")),
        (db().name("d").channel("14/edge").revision(3), (3, "14/edge", "22.04")),
        (db().name("e").channel("stable").revision(2), (2, "stable", "20.04")),
    ] {
        let deployed = model.deploy(deploy).await.unwrap();
        assert_eq!(chosen(&deployed).await, (revision, channel.to_owned(), base.to_owned()));
        assert_eq!(deployed.units().await.unwrap().len(), 1);
    }
    assert!(model.deploy("logger").await.unwrap().units().await.unwrap().is_empty());
}

#[tokio::test]
async fn what_charmhub_lacks_is_an_error() {
    let (model, file) = (model().await, file_of(b"x"));
    for (deploy, words) in [
        (Deploy::new("absent"), "absent"),
        (Deploy::new("db").channel("15/beta"), "15/beta"),
        (Deploy::new("db").channel("14/edge").base("ubuntu@20.04"), "22.04"),
        (Deploy::new("db").channel("14/edge").base("ubuntu@20.04").force(), "22.04"),
        (Deploy::new("db").channel("stable").revision(2).base("ubuntu@22.04"), "not on ubuntu@22.04"),
        (Deploy::new("db").resource_file("them", file.path()), "it has: theme"),
        (Deploy::new("logger").units(2), "subordinate"),
    ] {
        let error = model.deploy(deploy).await.expect_err(words);
        assert!(error.to_string().contains(words), "{words}: {error}");
        assert!(matches!(error.kind(), ErrorKind::Refused | ErrorKind::InvalidInput));
    }
    assert!(model.status().await.unwrap().applications.is_empty());
}

#[tokio::test]
async fn a_refresh_follows_the_channel_and_its_resources() {
    let model = model().await;
    let db = model.deploy(Deploy::new("db").channel("14/stable").resource_revision("theme", 1)).await.unwrap();
    assert_eq!((db.revision, theme(&db).await), (3, ("store".to_owned(), 1)));
    for (refresh, revision, channel, newest) in [
        (Refresh::new(), 3, "14/stable", 3),
        (Refresh::new().channel("edge"), 4, "14/edge", 4),
        (Refresh::new().revision(1), 1, "14/edge", 4),
        // Not back to an earlier one, which Juju may be in the middle of discarding.
        (Refresh::new().channel("beta"), 5, "14/beta", 5),
    ] {
        let db = db.refresh(refresh).await.unwrap();
        assert_eq!(chosen(&db).await, (revision, channel.to_owned(), "22.04".to_owned()));
        assert_eq!(theme(&db).await, ("store".to_owned(), newest));
    }
}

#[tokio::test]
async fn an_uploaded_resource_outlives_a_refresh() {
    let (model, file) = (model().await, file_of(b"my own theme"));
    let deploy = Deploy::new("db").resource_file("theme", file.path()).config("port", 1).trust();
    let db = model.deploy(deploy).await.unwrap();
    let db = db.refresh(Refresh::new().channel("14/stable")).await.unwrap();
    assert_eq!((db.revision, theme(&db).await), (3, ("upload".to_owned(), 12)));
    assert_eq!(db.config().await.unwrap()["port"].value, 1);
}

/// Counts the calls that may change something.
struct Writes(Arc<dyn Transport>, Arc<AtomicU32>);

#[async_trait]
impl Transport for Writes {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.1.fetch_add(request.description.is_some_and(|it| !it.is_read_only()).into(), Ordering::Relaxed);
        self.0.call(request).await
    }
}

#[tokio::test]
async fn a_refresh_with_nothing_newer_changes_nothing() {
    let (uuid, file) = (model().await.tag().id().to_owned(), file_of(b"my own theme"));
    let writes = Arc::new(AtomicU32::new(0));
    let counter = writes.clone();
    let config = World.config().model_uuid(uuid).middleware(move |inner| Writes(inner, counter.clone()));
    let model = Model::connect(config).await.unwrap();
    let db = model.deploy(Deploy::new("db").channel("14/stable").config("port", 1)).await.unwrap();

    let new = Refresh::new;
    for (refresh, changes) in [
        (new(), false),
        (new().channel("stable").revision(3).config("port", 1), false),
        (new().config("port", 2), true),
        (new().resource_revision("theme", 2), true),
        (new().resource_file("theme", file.path()), true),
    ] {
        assert_eq!(db.refresh(refresh.clone()).await.unwrap().changed, changes, "{refresh:?}");
        writes.store(0, Ordering::Relaxed);
        assert!(!db.refresh(refresh.clone()).await.unwrap().changed, "{refresh:?}");
        assert_eq!(writes.load(Ordering::Relaxed), 0, "{refresh:?}");
    }
    assert_eq!(db.config().await.unwrap()["port"].value, 2);
    assert_eq!(theme(&db).await, ("upload".to_owned(), 12));
}
