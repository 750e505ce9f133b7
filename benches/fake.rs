//! The fake controller with large models. The time for each unit should not grow with their number.

use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_main};
use juju_api::{Deploy, Model, RawCall, Remove, Result};
use juju_api_testing::FakeController;
use serde_json::{Value, json};

const SETTLED: Duration = Duration::from_secs(3600);

/// Deploys units, gives each a subordinate, and removes a third each by unit, by machine and by application.
async fn life_of(units: u32) -> Result<()> {
    let fake = FakeController::builder().manual_clock().in_memory();
    let model = Model::connect(fake.add_model("shop")?.config()).await?;
    let ubuntu = model.deploy(Deploy::new("ubuntu").units(units)).await?;
    model.deploy("ntp").await?;
    model.integrate("ubuntu", "ntp").await?;
    fake.advance(SETTLED);
    let third = units / 3;
    let by_unit: Value = (0..third).map(|it| json!({"unit-tag": format!("unit-ubuntu-{it}")})).collect();
    let by_machine: Value = (third..2 * third).map(|it| format!("machine-{it}")).collect();
    for (facade, method, params) in [
        ("Application", "DestroyUnit", json!({"units": by_unit})),
        ("MachineManager", "DestroyMachineWithParams", json!({"machine-tags": by_machine, "force": true})),
    ] {
        let reply = model.connection().call(RawCall::new(facade, method).params(params)).await?;
        assert!(reply["results"].as_array().unwrap().iter().all(|item| item["error"].is_null()));
    }
    ubuntu.remove(Remove::new()).await?;
    fake.advance(SETTLED);
    assert_eq!(model.status().await?.units().count(), 0);
    Ok(())
}

fn benches() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group("fake");
    for units in [1_000, 10_000] {
        group.throughput(Throughput::Elements(units.into()));
        group.bench_function(format!("the life of {units} units"), |bench| {
            bench.iter(|| runtime.block_on(life_of(units)).unwrap());
        });
    }
}

criterion_main!(benches);
