//! What depends on the whole process: its log, and its limit on open files.

use juju_api::Watch;
use juju_api_testing::{FakeController, Release};
use tracing::Level;

use crate::common::log::Log;
use crate::common::process::{is_child, rerun_alone};
use crate::operations::leaks::{assert_no_marker, plant_markers};
use crate::operations::support::eventually;
use crate::world::World;

#[tokio::test]
async fn no_free_form_value_reaches_the_log() {
    if !is_child() {
        return rerun_alone(&[]).await;
    }
    let log = Log::capture(Level::TRACE);
    tokio::time::pause();
    for release in [Release::Juju3_6, Release::Juju4_0] {
        plant_markers(&World::for_test("", release).unwrap()).await;
    }
    assert!(log.text().matches("REDACTED").count() > 20, "the wire log was not captured");
    assert_no_marker(&log.text());
}

/// The fake's end of each socket counts against the limit too.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn more_models_are_watched_than_files_can_be_open() {
    if !is_child() {
        return crate::common::process::rerun_with_limit("-n 200").await;
    }
    let fake = FakeController::start().await.unwrap();
    (0..220).for_each(|number| drop(fake.add_model(&format!("m{number}")).unwrap()));
    let controller = juju_api::Controller::connect(fake.config()).await.unwrap();
    let live = controller.watch(Watch::new()).await.unwrap();
    eventually("every model", async || {
        let snapshot = live.snapshot();
        assert_eq!(snapshot.models().find_map(|(_, model)| model.error().map(ToString::to_string)), None);
        (snapshot.models().filter(|(_, model)| !model.is_stale()).count() > 220).then_some(())
    })
    .await;
}
