//! Callers with no runtime, several runtimes, or one that has gone.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Wake};
use std::thread::{self, Thread};
use std::time::Duration;

use juju_api::blocking::block_on;
use juju_api::{Controller, Deploy, ErrorKind, Wait, Watch};
use juju_api_testing::FakeController;
use juju_api_testing::server::Fault;
use tokio::runtime::{Builder, Runtime};

use crate::script::{Desk, Stage, connect, note};
use crate::support::assert_error;

fn runtime() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// An executor that knows nothing of tokio.
fn without_tokio<F: Future>(future: F) -> F::Output {
    struct Unpark(Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (mut future, waker) = (pin!(future), Arc::new(Unpark(thread::current())).into());
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => thread::park(),
        }
    }
}

#[test]
fn a_connection_lasts_between_blocking_calls_from_any_thread() {
    let stage = block_on(Stage::on_loopback());
    let (_connection, desk) = block_on(stage.connect());
    thread::scope(|scope| {
        for number in 0..4 {
            let desk = &desk;
            scope.spawn(move || assert_eq!(block_on(desk.look(&note(number))).unwrap().number, number));
        }
    });
    assert_eq!(runtime().block_on(desk.look(&note(5))).unwrap().number, 5);
    assert_eq!(stage.script.count("Login"), 1);
}

#[tokio::test]
async fn blocking_inside_a_runtime_neither_panics_nor_hangs() {
    let stage = block_on(Stage::on_loopback());
    let (_connection, desk) = block_on(stage.connect());
    // More waits than a task's budget allows.
    block_on(async {
        for number in 0..200 {
            drop(stage.connect().await);
            assert_eq!(desk.look(&note(number)).await.unwrap().number, number);
        }
    });
}

#[test]
fn a_call_from_outside_the_workers_keeps_its_deadline_and_outlasts_a_cut() {
    let stage = block_on(Stage::on_loopback());
    let (_connection, desk) = block_on(stage.connect());
    stage.server.fail_next(Desk::LOOK, Fault::Delay(Duration::from_secs(3600)));
    let hurried = desk.with_timeout(Duration::from_millis(50));
    assert_eq!(block_on(hurried.look(&note(0))).unwrap_err().kind(), ErrorKind::Timeout);
    for number in 1..4 {
        stage.server.cut();
        assert_eq!(block_on(desk.look(&note(number))).unwrap().number, number);
    }
}

#[test]
fn operations_work_with_no_runtime_at_all() {
    let fake = block_on(FakeController::start()).unwrap();
    let units = without_tokio(async {
        let model = Controller::connect(fake.config()).await?.add_model("plain").await?;
        model.deploy(Deploy::new("ubuntu").units(2)).await?;
        model.wait(Wait::active(["ubuntu"]).quiet_for(Default::default())).await?;
        model.watch(Watch::new()).await.map(|live| live.snapshot().units().count())
    });
    assert_eq!(units.unwrap(), 2);
}

#[test]
fn a_connection_whose_runtime_has_gone_says_so() {
    let stage = block_on(Stage::on_loopback());
    let (_connection, desk) = runtime().block_on(stage.connect());
    let error = runtime().block_on(desk.look(&note(1))).unwrap_err();
    assert_error(&error, ErrorKind::Closed, &["runtime", "shut down", "block_on"]);
}

#[test]
fn a_connection_whose_runtime_is_idle_says_so() {
    let (stage, idle) = (block_on(Stage::on_loopback()), runtime());
    let (connection, desk) = idle.block_on(connect(stage.config()));
    let hurried = Builder::new_current_thread().enable_all().start_paused(true).build().unwrap();
    let error = hurried.block_on(desk.look(&note(1))).unwrap_err();
    assert_error(&error, ErrorKind::Closed, &["runtime", "is not running", "block_on"]);
    assert_eq!(idle.block_on(desk.look(&note(2))).unwrap().number, 2);
    hurried.block_on(connection.close());
}
