//! The exporter example's metrics, on the fake controller.

#[path = "../../examples/exporter/metrics.rs"]
mod metrics;

use juju_api::types::Status;
use juju_api::{Controller, LiveController, Model, Remove, Watch};
use juju_api_testing::{FakeController, Release};

use crate::support::{pass, seconds};

async fn add_model(fake: &FakeController, name: &str) {
    let model = Model::connect(fake.add_model(name).unwrap().config()).await.unwrap();
    model.deploy("ubuntu").await.unwrap();
}

/// The sum of the series of a gauge whose labels hold this text.
fn total(text: &str, gauge: &str, labels: &str) -> usize {
    let series = text.lines().filter(|line| line.split(['{', ' ']).next() == Some(gauge) && line.contains(labels));
    series.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
}

/// Whether the controller is up, and the numbers of current models, active units and blocked units.
fn scrape(live: &LiveController) -> [usize; 4] {
    let text = metrics::render(&live.snapshot());
    [("juju_up", ""), ("juju_model_up", ""), ("juju_units", "\"active\""), ("juju_units", "\"blocked\"")]
        .map(|(gauge, labels)| total(&text, gauge, labels))
}

async fn follows_300_models_through_churn_and_a_restart(release: Release, watch: Watch) {
    let fake = FakeController::builder().release(release).in_memory();
    for number in 0..300 {
        add_model(&fake, &format!("m{number}")).await;
    }
    let controller = Controller::connect(fake.config()).await.unwrap();
    let live = controller.watch(watch.poll_every(seconds(30))).await.unwrap();
    pass(35).await;
    // The controller's own model is one more.
    assert_eq!(scrape(&live), [1, 301, 300, 0]);

    for number in 0..20 {
        controller.destroy_model(format!("m{number}"), Remove::new()).await.unwrap();
    }
    for number in 300..310 {
        add_model(&fake, &format!("m{number}")).await;
    }
    let block = |model| fake.model(model).unwrap().set_unit_status("ubuntu/0", Status::Blocked, "stuck").unwrap();
    block("m100");
    pass(70).await;
    assert_eq!(scrape(&live), [1, 291, 289, 1]);

    tokio::join!(fake.restart(seconds(60)), async {
        pass(30).await;
        assert_eq!(scrape(&live), [0, 0, 0, 0]);
        block("m101");
        fake.add_model("late").unwrap();
    });
    pass(50).await;
    assert_eq!(scrape(&live), [1, 292, 288, 2]);
    assert_eq!(fake.server().open_sockets(), 293);

    let text = metrics::render(&live.snapshot());
    assert!(text.contains("\n# TYPE juju_units gauge\n") && !text.contains("\"admin/m0\""));
    let blocked = r#"juju_units{model="admin/m101",application="ubuntu",workload="blocked",agent="idle"} 1"#;
    assert!(text.lines().any(|line| line == blocked));
}

#[tokio::test(start_paused = true)]
async fn by_watcher_on_juju_3() {
    follows_300_models_through_churn_and_a_restart(Release::Juju3_6, Watch::new()).await;
}

#[tokio::test(start_paused = true)]
async fn by_polling_on_juju_4() {
    follows_300_models_through_churn_and_a_restart(Release::Juju4_0, Watch::new()).await;
}
