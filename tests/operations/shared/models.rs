use std::sync::{Arc, Mutex};
use std::time::Duration;

use juju_api::types::{ErrorCode, Life};
use juju_api::{AddModel, Controller, Deploy, Error, ErrorKind, Model, ModelReport, Remove, TemporaryModel};
use tokio::sync::oneshot;

use super::support::{PATIENCE, TestCharm, World, eventually, unique};

in_every_world![
    a_model_is_added_listed_opened_and_destroyed,
    a_model_with_storage_is_destroyed_only_on_request,
    bad_models_are_refused,
    a_temporary_model_goes_after_success_unless_kept,
    a_temporary_model_is_reported_and_goes_after_an_error,
    a_temporary_model_is_reported_and_goes_after_a_panic,
    a_temporary_model_is_reported_and_goes_after_a_timeout,
    a_temporary_model_is_reported_and_goes_after_cancellation,
];

async fn count_models(controller: &Controller, stem: &str) -> usize {
    controller.models().await.unwrap().iter().filter(|model| model.name.starts_with(&format!("{stem}-"))).count()
}

async fn a_model_is_added_listed_opened_and_destroyed(world: &World) {
    let (controller, name) = (world.controller().await, unique("shop"));
    let model = controller.add_model(AddModel::new(&name).config("update-status-hook-interval", "7m")).await.unwrap();
    let config = model.connection().model_config().unwrap().model_get().await.unwrap();
    assert_eq!(config["update-status-hook-interval"].value, "7m");
    assert!(controller.add_model(&name).await.unwrap_err().to_string().contains("already exists"));

    let models = controller.models().await.unwrap();
    let listed = models.iter().find(|listed| listed.name == name).unwrap();
    assert_eq!((listed.qualifier.as_str(), listed.uuid.as_str()), ("admin", model.tag().id()));
    let info = controller.model_info(&name).await.unwrap();
    assert_eq!((info.qualifier.as_str(), info.life), ("admin", Life::Alive));
    for reference in [&name, &format!("admin/{name}"), model.tag().id()] {
        assert_eq!(controller.open_model(reference).await.unwrap().tag(), model.tag());
    }

    controller.destroy_model(&name, Remove::new().wait(PATIENCE)).await.unwrap();
    assert!(controller.open_model(&name).await.unwrap_err().is_not_found());
    assert!(controller.destroy_model(&name, Remove::new()).await.unwrap_err().is_not_found());
    let place = format!("{}/{}", info.cloud_tag.id(), info.cloud_region);
    let again = controller.add_model(AddModel::new(&name).cloud(place)).await.unwrap();
    assert_ne!(again.tag(), model.tag());
}

async fn a_model_with_storage_is_destroyed_only_on_request(world: &World) {
    let (controller, model) = (world.controller().await, world.model().await);
    let charm = TestCharm::db().metadata("storage: {data: {type: block}}").pack();
    let pool = world.add_pool(&model).await;
    model.deploy(Deploy::local(charm.path()).storage("data", format!("{pool},1G"))).await.unwrap();
    world.agent(&model, "db/0").await;

    let name = model.name().await.unwrap();
    let refusal = controller.destroy_model(&name, Remove::new()).await.unwrap_err();
    assert_eq!(refusal.code(), Some(&ErrorCode::HasPersistentStorage), "{refusal}");
    if world.major() == 4 {
        assert!(controller.destroy_model(&name, Remove::new().release_storage()).await.unwrap_err().is_unsupported());
    }
    assert_eq!(controller.model_info(&name).await.unwrap().life, Life::Alive);
    controller.destroy_model(&name, Remove::new().destroy_storage()).await.unwrap();
}

async fn bad_models_are_refused(world: &World) {
    let controller = world.controller().await;
    let named = || AddModel::new(unique("bad"));
    for options in [AddModel::new("Shop"), named().cloud("a b"), named().cloud("aws/"), named().owner("a b")] {
        assert_eq!(controller.add_model(options).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    assert_eq!(controller.add_model(named().cloud("nowhere")).await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(controller.open_model("a/b/c").await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let refusal = controller.with_temporary_model("", async |_| Ok::<_, Error>(())).await.unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::InvalidInput);
}

/// A temporary model whose reports are kept.
struct Trial {
    controller: Controller,
    stem: String,
    reports: Arc<Mutex<Vec<ModelReport>>>,
}

impl Trial {
    async fn new(world: &World) -> Self {
        Self { controller: world.controller().await, stem: unique("temp"), reports: Arc::default() }
    }

    fn options(&self) -> TemporaryModel {
        let reports = self.reports.clone();
        TemporaryModel::new(&self.stem).on_failure(move |report| reports.lock().unwrap().push(report.clone()))
    }

    async fn assert_reported_and_gone(&self) -> ModelReport {
        assert_eq!(count_models(&self.controller, &self.stem).await, 0);
        let [report] = <[_; 1]>::try_from(self.reports.lock().unwrap().clone()).unwrap();
        assert_eq!(report.status.as_ref().unwrap().model.name, report.name);
        report
    }
}

async fn a_temporary_model_goes_after_success_unless_kept(world: &World) {
    let trial = Trial::new(world).await;
    let name = async |options: TemporaryModel| {
        trial.controller.with_temporary_model(options, async |model| model.name().await).await.unwrap()
    };
    let first: String = name(trial.options()).await;
    let second = name(trial.options().keep_on_failure()).await;
    assert_ne!(first, second);
    assert_eq!(count_models(&trial.controller, &trial.stem).await, 0);

    let kept = name(trial.options().keep()).await;
    trial.controller.open_model(kept).await.unwrap();
    assert!(trial.reports.lock().unwrap().is_empty());
}

async fn a_temporary_model_is_reported_and_goes_after_an_error(world: &World) {
    let trial = Trial::new(world).await;
    let work = async |model: Model| {
        model.deploy(TestCharm::db().pack().path()).await?;
        world.log(&model, "unit-db-0", "charm", "ERROR", "the disk is full");
        model.connection().close().await;
        Err::<(), _>(Error::new(ErrorKind::Other, "it went wrong"))
    };
    let error = trial.controller.with_temporary_model(trial.options(), work).await.unwrap_err();
    assert_eq!(error.to_string(), "it went wrong");
    let report = trial.assert_reported_and_gone().await;
    assert!(report.to_string().contains("ERROR charm the disk is full"), "{report}");
    assert!(report.to_string().contains("unit db/0: waiting"), "{report}");

    trial.controller.with_temporary_model(trial.options().keep_on_failure(), work).await.unwrap_err();
    assert_eq!(count_models(&trial.controller, &trial.stem).await, 1);
}

async fn a_temporary_model_is_reported_and_goes_after_a_panic(world: &World) {
    let trial = Trial::new(world).await;
    let (controller, options) = (trial.controller.clone(), trial.options());
    let test = tokio::spawn(async move {
        controller.with_temporary_model::<(), Error, _>(options, async |_| std::panic::panic_any("an assertion")).await
    });
    assert_eq!(test.await.unwrap_err().into_panic().downcast_ref(), Some(&"an assertion"));
    trial.assert_reported_and_gone().await;
}

async fn a_temporary_model_is_reported_and_goes_after_a_timeout(world: &World) {
    let trial = Trial::new(world).await;
    let options = trial.options().timeout(Duration::from_millis(1));
    let error =
        trial.controller.with_temporary_model::<(), Error, _>(options, |_| std::future::pending()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);
    trial.assert_reported_and_gone().await;
}

async fn a_temporary_model_is_reported_and_goes_after_cancellation(world: &World) {
    let trial = Trial::new(world).await;
    let (begin, begun) = oneshot::channel();
    let test = trial.controller.with_temporary_model::<(), Error, _>(trial.options(), |_| {
        begin.send(()).unwrap();
        std::future::pending()
    });
    tokio::select! {
        outcome = test => panic!("the work cannot end, yet gave {outcome:?}"),
        _ = begun => {}
    }
    eventually("the model to go", async || (count_models(&trial.controller, &trial.stem).await == 0).then_some(()))
        .await;
    trial.assert_reported_and_gone().await;
}
