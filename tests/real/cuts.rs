//! Losing the link to a real controller.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use juju_api::transport::Proxy;
use juju_api::types::{AddUser, StatusParams, UserInfoRequest};
use juju_api::{Change, Config, Connection, ConnectionState, DebugLog, Deploy, Diff, ErrorKind, Model, Remove, Watch};

use crate::operations::support::{TestCharm, World};
use crate::relay::Relay;
use crate::server::{HANG_GUARD, server};
use crate::support::{admin, admin_config, guarded, unique};

async fn through_relay(config: Config) -> (Arc<Relay>, Connection) {
    let relay = Relay::to(server().address.parse().unwrap()).await;
    let connection = Connection::connect(config.proxy(Proxy::Http(relay.url()))).await.unwrap();
    (relay, connection)
}

#[tokio::test]
async fn every_status_in_flight_succeeds() {
    const CUTS: u64 = 5;
    let (relay, connection) = through_relay(admin_config().model_uuid(&server().controller_model)).await;
    let client = connection.client().unwrap();
    let statuses = stream::repeat_with(|| client.full_status(&StatusParams::default()));
    let mut statuses = statuses.buffer_unordered(8);
    let logins = || match connection.state() {
        ConnectionState::Connected { logins, .. } => logins,
        _ => 0,
    };
    for login in 1..=CUTS + 1 {
        // More than are ever in flight, so that each cut meets calls of its own.
        let mut left = 16;
        while left > 0 {
            assert_eq!(statuses.next().await.unwrap().unwrap().model.name, "controller");
            left -= u32::from(logins() == login);
        }
        relay.cut();
    }
}

#[tokio::test]
async fn a_write_whose_reply_is_lost_says_that_it_may_have_been_applied() {
    let (relay, connection) = through_relay(admin_config()).await;
    let (users, witness) = (connection.user_manager().unwrap(), admin().await.user_manager().unwrap());
    let user = AddUser::default().with_username(unique("lost")).with_password("open sesame");
    relay.mute();
    let write = tokio::spawn(users.add_user([user.clone()]).one());
    let read = tokio::spawn(connection.cloud().unwrap().clouds());

    let query = UserInfoRequest::default().with_entities([juju_api::tags::UserTag::new(&user.username).unwrap()]);
    let applied = async {
        while witness.user_info(&query).one().await.is_err() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(HANG_GUARD, applied).await.unwrap();
    relay.cut();

    // Had it been sent again, it would have been refused as a duplicate.
    let error = write.await.unwrap().unwrap_err();
    assert!(error.kind() == ErrorKind::Disconnected && error.may_have_been_applied(), "{error}");
    read.await.unwrap().unwrap();
    assert_eq!(users.user_info(&query).one().await.unwrap().username, user.username);
}

#[tokio::test]
async fn live_state_reports_what_vanished_while_it_heard_nothing() {
    let witness = World.model().await;
    let db = witness.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    let (relay, connection) = through_relay(admin_config().model_uuid(witness.tag().id())).await;
    let live = Model::new(connection).unwrap().watch(Watch::new()).await.unwrap();
    let mut changes = live.changes();
    let mut hear = async |is_wanted: fn(&Change) -> bool| {
        let search = async { while !is_wanted(&changes.try_next().await.unwrap().unwrap()) {} };
        tokio::time::timeout(HANG_GUARD, search).await.unwrap();
    };
    hear(|change| matches!(change, Change::Application(Diff::Added(_)))).await;

    relay.mute();
    db.remove(Remove::new().wait(HANG_GUARD)).await.unwrap();
    relay.cut();
    hear(|change| matches!(change, Change::Stale(_))).await;
    hear(|change| matches!(change, Change::Application(Diff::Removed(_)))).await;
    assert_eq!((live.snapshot().units().count(), live.snapshot().is_stale()), (0, false));
}

#[tokio::test]
async fn a_followed_log_resumes_after_a_cut_and_after_a_stall() {
    let uuid = World.model().await.tag().id().to_owned();
    let (relay, connection) = through_relay(admin_config().model_uuid(&uuid).keepalive(Duration::from_secs(2))).await;
    let write = |line: &str| server().log(&uuid, "unit-db-0", "charm", "INFO", line);
    write("0");
    let mut log = Model::new(connection).unwrap().debug_log(DebugLog::new()).await.unwrap();
    for round in 0..6 {
        assert_eq!(guarded(log.try_next()).await.unwrap().unwrap().message, round.to_string());
        if round % 2 == 0 {
            relay.cut();
        } else {
            relay.stall_open_tunnels();
        }
        write(&(round + 1).to_string());
    }
}

#[tokio::test]
async fn a_log_that_is_cut_before_its_end_is_an_error() {
    let uuid = World.model().await.tag().id().to_owned();
    let (relay, connection) = through_relay(admin_config().model_uuid(&uuid)).await;
    let line = "x".repeat(20_000);
    (0..20).for_each(|_| server().log(&uuid, "unit-db-0", "charm", "INFO", &line));
    relay.cut_after(100_000);
    let log = Model::new(connection).unwrap().debug_log(DebugLog::new().replay().no_tail()).await.unwrap();
    let error = log.try_for_each(|_| async { Ok(()) }).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Disconnected, "{error}");
}
