//! Models that are somewhere else.

use juju_api::facades::Admin;
use juju_api::{ErrorKind, Migration};
use juju_api_testing::server::{Fault, Server};

use crate::script::{Desk, MODEL, Stage, connect, note, refusal};
use crate::support::assert_error;

#[tokio::test]
async fn a_front_ends_redirect_is_followed_to_any_live_node_under_its_own_authority() {
    let (front, host) = (Stage::on_loopback().await, Stage::start(Server::builder().nodes(2)).await);
    host.server.nodes()[0].refuse();
    front.server.fail_next(Admin::LOGIN, Fault::redirect_to(&host.server));
    let (model, desk) = connect(front.config().model_uuid(MODEL)).await;
    desk.look(&note(1)).await.unwrap();
    let (peer, _) = &host.script.visits("Look")[0];
    assert_eq!((peer.node, peer.model.as_deref()), (1, Some(MODEL)));

    model.open_controller().await.unwrap();
    assert_eq!(front.script.count("Login"), 1, "the controller is still the front end");
}

#[tokio::test]
async fn a_migration_is_an_error_that_carries_the_new_home() {
    let (old, new) = (Stage::on_loopback().await, Stage::on_loopback().await);
    old.server.fail_next(Admin::LOGIN, Fault::migrated_to(&new.server, "prod"));
    let error = refusal(old.config().model_uuid(MODEL)).await;
    assert_error(&error, ErrorKind::Migrated, &["prod", &new.server.addresses()[0], "follow_migration"]);
    let migration: &Migration = error.downcast_ref().unwrap();
    assert_eq!(migration.addresses, new.server.addresses());
    assert_eq!((&*migration.ca_cert, migration.alias.as_deref()), (new.server.ca_cert(), Some("prod")));
    assert_eq!(new.script.count("Login"), 0);
}

#[tokio::test(start_paused = true)]
async fn a_migration_is_followed_on_request_and_for_good() {
    let (old, new) = (Stage::in_memory(1), Stage::in_memory(1));
    let (_, desk) = connect(old.config().model_uuid(MODEL).follow_migration(true)).await;
    old.server.fail_next(Admin::LOGIN, Fault::migrated_to(&new.server, "prod"));
    old.server.fail_next(Desk::LOOK, Fault::CutBefore);
    desk.look(&note(1)).await.unwrap();
    drop(old);
    new.server.fail_next(Desk::LOOK, Fault::CutBefore);
    desk.look(&note(2)).await.unwrap();
    assert_eq!((new.script.count("Login"), new.script.count("Look")), (2, 2));
}

#[tokio::test]
async fn a_migration_met_while_reconnecting_reaches_the_caller() {
    let (old, new) = (Stage::in_memory(1), Stage::in_memory(1));
    let (_, desk) = connect(old.config().model_uuid(MODEL)).await;
    let migrated = Fault::migrated_to(&new.server, "prod");
    old.server.fail_when(move |_| Some(migrated.clone()));
    old.server.fail_next(Desk::LOOK, Fault::CutBefore);
    let error = desk.look(&note(1)).await.unwrap_err();
    assert_eq!(error.downcast_ref::<Migration>().unwrap().addresses, new.server.addresses());
}

#[tokio::test]
async fn five_hops_are_followed_and_no_more() {
    let stage = Stage::in_memory(1);
    let redirect =
        |hops| (0..hops).for_each(|_| stage.server.fail_next(Admin::LOGIN, Fault::redirect_to(&stage.server)));
    redirect(5);
    stage.connect().await;
    redirect(6);
    assert_error(&refusal(stage.config()).await, ErrorKind::BadReply, &["5 hops"]);
}
