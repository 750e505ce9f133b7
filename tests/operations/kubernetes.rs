//! What operations do differently in a model on Kubernetes.

use juju_api::{AddUnits, Deploy, ErrorKind, Exec, Model};
use juju_api_testing::{FakeController, Release};

use crate::operations::support::TestCharm;

async fn model_with_db(release: Release) -> (FakeController, Model) {
    let fake = FakeController::builder().kubernetes().release(release).in_memory();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
    model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    (fake, model)
}

#[tokio::test(start_paused = true)]
async fn adding_units_scales_up() {
    for &release in Release::ALL {
        let (_fake, model) = model_with_db(release).await;
        let db = model.application("db").unwrap();
        assert_eq!(db.add_units(AddUnits::new(1).to("0")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
        db.add_units(2).await.unwrap();
        assert_eq!(db.units().await.unwrap().len(), 3);
    }
}

#[tokio::test(start_paused = true)]
async fn a_command_runs_in_the_workload_unless_it_is_for_the_operator() {
    let (fake, model) = model_with_db(Release::Juju3_6).await;
    let (seen, contexts) = std::sync::mpsc::channel();
    fake.server().fail_when(move |call| {
        call.is("Action", "Run").then(|| seen.send(call.params["workload-context"] == true));
        None
    });
    for command in [Exec::new("true"), Exec::new("true").operator()] {
        model.start_exec(["db/0"], command).await.unwrap();
    }
    assert_eq!(contexts.try_iter().collect::<Vec<_>>(), [true, false]);
}
