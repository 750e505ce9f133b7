//! What the fake does beyond the tests that it shares with Juju's own servers.

mod archives;
mod charmhub;
mod lifecycle;
mod limits;
mod standalone;

use std::time::Duration;

use juju_api::Model;
use juju_api_testing::{FakeController, FakeModel, Release};

const STEP: Duration = Duration::from_secs(60);

/// A controller whose clock stands still, with one model.
struct Scene {
    fake: FakeController,
    controls: FakeModel,
    model: Model,
}

impl Scene {
    async fn new(release: Release) -> Self {
        let fake = FakeController::builder().release(release).manual_clock().step(STEP).in_memory();
        let controls = fake.add_model("shop").unwrap();
        Self { model: Model::connect(controls.config()).await.unwrap(), fake, controls }
    }

    fn settle(&self) {
        self.fake.advance(STEP * 20);
    }

    /// Each unit's name, workload status and agent status.
    async fn units(&self) -> Vec<String> {
        let status = self.model.status().await.unwrap();
        let line = |(name, unit): (&str, &juju_api::types::UnitStatus)| {
            format!("{name} {} {}", unit.workload_status.status, unit.agent_status.status)
        };
        status.units().map(line).collect()
    }
}
