//! Nothing outlives the last handle.

use std::time::Duration;

use futures_util::{FutureExt, StreamExt};
use juju_api::{Connection, ConnectionState, ErrorKind, Reconnect};
use juju_api_testing::server::Fault;

use crate::common::log::Log;
use crate::script::{Desk, Stage, connect, note};
use crate::support::{assert_error, eventually, is_child, rerun_alone};

fn tasks() -> usize {
    tokio::runtime::Handle::current().metrics().num_alive_tasks()
}

fn open_files() -> Option<usize> {
    std::fs::read_dir("/dev/fd").ok().map(Iterator::count)
}

#[tokio::test]
async fn a_thousand_connections_leave_no_task_socket_or_complaint() {
    if !is_child() {
        return rerun_alone(&[]).await;
    }
    let log = Log::capture(tracing::Level::INFO);
    let stage = Stage::on_loopback().await;
    let (config, before) = (stage.config(), (tasks(), open_files()));
    for round in 0..1000 {
        let (connection, desk) = connect(config.clone()).await;
        match round % 4 {
            0 => connection.close().await,
            1 => assert!(desk.look(&note(1)).now_or_never().is_none()),
            2 => drop(desk.watch_notes().await.unwrap()),
            _ => {}
        }
    }
    eventually(|| (tasks(), open_files()) == before && stage.server.open_sockets() == 0).await;
    assert_eq!(log.text(), "");
}

#[tokio::test]
async fn connecting_can_be_cancelled_at_any_point() {
    let stage = Stage::on_loopback().await;
    let before = tasks();
    for polls in 1.. {
        let mut connecting = Box::pin(Connection::connect(stage.config()));
        let mut left = polls;
        let finished = std::future::poll_fn(|context| {
            left -= 1;
            let is_ready = connecting.poll_unpin(context).is_ready();
            if is_ready || left == 0 { is_ready.into() } else { std::task::Poll::Pending }
        });
        let has_finished = finished.await;
        drop(connecting);
        eventually(|| tasks() == before && stage.server.open_sockets() == 0).await;
        if has_finished {
            assert!(polls > 2);
            break;
        }
    }
}

#[tokio::test]
async fn a_client_or_watcher_keeps_the_socket_and_a_stream_of_states_does_not() {
    for stage in Stage::both().await {
        let (connection, desk) = stage.connect().await;
        let states = connection.states();
        drop(connection);
        let mut watcher = desk.watch_notes().await.unwrap();
        drop(desk);
        watcher.try_next().await.unwrap();
        assert!(watcher.try_next().now_or_never().is_none());
        eventually(|| stage.script.count("Next") == 1).await;

        drop(watcher);
        eventually(|| stage.server.open_sockets() == 0).await;
        assert!(matches!(states.collect::<Vec<_>>().await[..], [ConnectionState::Closed]));
    }
}

#[tokio::test]
async fn dropping_a_watcher_stops_it_on_the_controller() {
    for stage in Stage::both().await {
        let (_connection, desk) = stage.connect().await;
        drop(desk.watch_notes().await.unwrap());
        eventually(|| stage.script.count("Stop") == 1).await;
        assert_eq!(stage.script.calls("Stop")[0].watcher.as_deref(), Some("1"));
    }
}

#[tokio::test]
async fn closing_ends_the_calls_of_every_clone_for_good() {
    for stage in Stage::both().await {
        let (connection, desk) = stage.connect().await;
        stage.server.fail_next(Desk::LOOK, Fault::Delay(Duration::from_secs(3600)));
        let read = tokio::spawn(desk.look(&note(1)));
        eventually(|| stage.script.count("Look") == 1).await;
        connection.clone().close().await;
        connection.close().await;
        assert_eq!(read.await.unwrap().unwrap_err().kind(), ErrorKind::Closed);

        let error = desk.file(&note(2)).await.unwrap_err();
        assert_error(&error, ErrorKind::Closed, &["closed"]);
        assert!(!error.may_have_been_applied());
        eventually(|| stage.server.open_sockets() == 0).await;
        assert_eq!(stage.script.count("Login"), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn closing_or_dropping_ends_a_reconnection() {
    let stage = Stage::in_memory(1);
    let config = stage.config().reconnect(Reconnect::forever());
    let ((closed, desk), dropped) = (connect(config.clone()).await, connect(config).await);
    stage.server.refuse();
    eventually(|| !closed.state().is_connected() && !dropped.0.state().is_connected()).await;
    let (waiting, ()) = tokio::join!(desk.file(&note(1)), closed.close());
    assert_eq!(waiting.unwrap_err().kind(), ErrorKind::Closed);
    drop(dropped);
    eventually(|| tasks() == 0).await;
}
