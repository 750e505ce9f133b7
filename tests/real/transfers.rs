//! Uploads, downloads and the end of a log stream.

use futures_util::TryStreamExt;
use juju_api::transport::{Body, HttpRequest, Proxy, TransportErrorKind};
use juju_api::{Connection, Deploy, ErrorKind};

use crate::operations::support::{TestCharm, World};
use crate::relay::Relay;
use crate::server::server;
use crate::support::{admin, admin_config};

#[tokio::test]
async fn a_resource_over_the_message_limit_is_downloaded() {
    const LIMIT: usize = 1 << 20;
    let (model, folder) = (World.model().await, tempfile::tempdir().unwrap());
    let (sent, received) = (folder.path().join("sent.bin"), folder.path().join("received.bin"));
    let mut bytes = vec![0; 3 * LIMIT];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    std::fs::write(&sent, &bytes).unwrap();
    let charm = TestCharm::db().metadata("resources: {seed: {type: file, filename: seed.bin}}").pack();
    model.deploy(Deploy::local(charm.path()).resource_file("seed", &sent)).await.unwrap();

    let connection = Connection::connect(admin_config().max_message_size(LIMIT)).await.unwrap();
    let request = HttpRequest::new("GET", format!("/model/{}/applications/db/resources/seed", model.tag().id()));
    assert_eq!(connection.http(request.clone()).await.unwrap_err().kind(), ErrorKind::TooLarge);
    connection.download(request).await.unwrap().save(&received).await.unwrap();
    assert!(std::fs::read(&received).unwrap() == bytes);
}

#[tokio::test]
async fn a_large_upload_that_is_refused_early_returns_the_refusal() {
    let route = format!("/model/{}/applications/absent/resources/file", server().controller_model);
    let error = admin().await.http(HttpRequest::new("PUT", route).with_body(Body::bytes(vec![0; 64 << 20]))).await;
    let error = error.unwrap_err();
    assert!(error.kind() == ErrorKind::Refused && error.to_string().contains("unsupported content type"), "{error}");
}

#[tokio::test]
async fn a_complete_log_ends_cleanly_and_one_that_is_cut_does_not() {
    let model = World.model().await;
    World.log(&model, "unit-db-0", "charm", "INFO", "one");
    let relay = Relay::to(server().address.parse().unwrap()).await;
    let connection = Connection::connect(admin_config().proxy(Proxy::Http(relay.url()))).await.unwrap();
    let request = HttpRequest::new("GET", format!("/model/{}/log", model.tag().id())).with_query("replay", "true");

    let complete = connection.stream(request.clone().with_query("noTail", "true")).await.unwrap();
    assert_eq!(complete.try_collect::<Vec<_>>().await.unwrap().len(), 1);

    let mut followed = connection.stream(request).await.unwrap();
    followed.try_next().await.unwrap().unwrap();
    relay.cut();
    assert_eq!(followed.try_next().await.unwrap_err().kind(), TransportErrorKind::Disconnected);
}
