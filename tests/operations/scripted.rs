//! What no healthy controller does on demand: odd replies, endless removals, and old releases.

use std::sync::Arc;
use std::time::Duration;

use juju_api::facades::{Application, Charms, Client, MachineManager, ModelConfig};
use juju_api::transport::{Connector, HttpRequest, HttpResponse, Socket, Target, TransportError, TransportErrorKind};
use juju_api::types::{FullStatus, ResolveCharmWithChannelResult, ServerError};
use juju_api::{AddMachine, Error, ErrorKind, Model, Remove};
use juju_api_testing::{FakeController, Mock, Release};
use serde_json::{Value, from_value, json};

use crate::operations::support::TestCharm;

const MINUTE: Duration = Duration::from_secs(60);

async fn model(mock: &Mock) -> Model {
    Model::connect(mock.config().model_uuid("0a1b2c3d-0000-4000-8000-000000000002")).await.unwrap()
}

fn with_units(units: Value) -> FullStatus {
    from_value(json!({"applications": {"db": {"units": units}}})).unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_removal_that_never_ends_says_what_is_left() {
    let mock = Mock::new();
    let unit =
        json!({"agent-status": {"status": "idle"}, "workload-status": {"status": "error", "info": "hook failed"}});
    mock.on(Application::DESTROY_APPLICATION, |_| Ok(vec![Ok(Default::default())]));
    mock.on(Client::FULL_STATUS, move |_| Ok(with_units(json!({"db/0": unit}))));
    let db = model(&mock).await.application("db").unwrap();

    let error = db.remove(Remove::new().wait(MINUTE)).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Timeout);
    assert_eq!(
        error.to_string(),
        "application db is not gone after 60s: its units are: db/0 (idle, error: hook failed)"
    );
    let sent = &mock.calls(Application::DESTROY_APPLICATION)[..];
    assert!(matches!(sent, [one] if !one[0].force && one[0].destroy_storage.is_none()), "{sent:?}");
}

#[tokio::test(start_paused = true)]
async fn a_failed_read_is_not_taken_for_gone() {
    let mock = Mock::new();
    mock.on(Application::DESTROY_APPLICATION, |_| Ok(vec![Ok(Default::default())]));
    let db = model(&mock).await.application("db").unwrap();

    mock.once(Client::FULL_STATUS, Err(ServerError::new("unauthorized access", "permission denied").into()));
    assert!(db.remove(Remove::new().wait(MINUTE)).await.unwrap_err().is_unauthorized());

    mock.once(Client::FULL_STATUS, Err(Error::from(TransportError::new(TransportErrorKind::Timeout, "too slow"))));
    mock.once(Client::FULL_STATUS, Ok(with_units(json!({})))).once(Client::FULL_STATUS, Ok(FullStatus::default()));
    db.remove(Remove::new().wait(MINUTE)).await.unwrap();
    assert_eq!(mock.calls(Client::FULL_STATUS).len(), 4);
}

#[tokio::test(start_paused = true)]
async fn an_items_error_is_kept_whole_and_a_wrong_count_is_an_error() {
    let mock = Mock::new();
    let db = model(&mock).await.application("db").unwrap();
    let refusal: ServerError = from_value(json!({"message": "no", "info": {"why": "because"}})).unwrap();
    mock.once(Application::SET_CONFIGS, Ok(vec![Err(refusal.clone().into())]));
    assert_eq!(db.set_config([("port", 1)]).await.unwrap_err().server_error(), Some(&refusal));

    for count in [0, 2] {
        mock.once(Application::SET_CONFIGS, Ok(vec![Ok(()); count]));
        assert_eq!(db.set_config([("port", 1)]).await.unwrap_err().kind(), ErrorKind::BadReply);
    }
}

#[tokio::test(start_paused = true)]
async fn scaling_down_names_the_unit_that_was_refused() {
    let mock = Mock::new();
    mock.on(ModelConfig::MODEL_GET, |_| Ok(Default::default()));
    mock.on(Client::FULL_STATUS, |_| Ok(with_units(json!({"db/2": {}, "db/9": {}, "db/10": {}}))));
    mock.on(Application::DESTROY_UNIT, |_| Ok(vec![Ok(Default::default()), Err(ServerError::new("", "no").into())]));
    let error = model(&mock).await.application("db").unwrap().scale(1).await.unwrap_err();
    assert!(error.to_string().starts_with("1 of 2 failed: db/10: ") && error.may_have_been_applied(), "{error}");
}

#[tokio::test(start_paused = true)]
async fn the_leader_is_read_from_status_where_it_cannot_be_asked_for() {
    let mock = Mock::new();
    mock.serve::<Application>([13]);
    mock.on(Client::FULL_STATUS, |_| Ok(with_units(json!({"db/0": {}, "db/1": {"leader": true}}))));
    assert_eq!(model(&mock).await.unit("db/leader").unwrap().tag().await.unwrap().id(), "db/1");
}

#[tokio::test(start_paused = true)]
async fn a_bundle_is_not_deployed_as_a_charm() {
    let mock = Mock::new();
    mock.serve::<Application>([14]);
    mock.on(ModelConfig::MODEL_GET, |_| Ok(Default::default()));
    mock.on(ModelConfig::GET_MODEL_CONSTRAINTS, |_| Ok(Default::default()));
    let bundle: ResolveCharmWithChannelResult = from_value(json!({"charm-origin": {"type": "bundle"}})).unwrap();
    mock.once(Charms::RESOLVE_CHARMS, Ok(vec![Ok(bundle)]));
    let error = model(&mock).await.deploy("kubeflow").await.unwrap_err();
    assert!(error.to_string().contains("is a bundle"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn juju_2_is_given_a_moment_to_notice_that_a_machine_is_empty() {
    for (release, code, calls) in [
        ("2.9.45", "machine is hosting containers", 2),
        ("2.9.45", "machine has assigned units", 2),
        ("2.9.45", "not found", 1),
        ("3.6.11", "machine is hosting containers", 1),
    ] {
        let mock = Mock::new();
        mock.server_version(release.parse().unwrap());
        mock.once(MachineManager::DESTROY_MACHINE_WITH_PARAMS, Ok(vec![Err(ServerError::new(code, "no").into())]));
        mock.on(MachineManager::DESTROY_MACHINE_WITH_PARAMS, |_| Ok(vec![Ok(Default::default())]));
        let outcome = model(&mock).await.machine("0").unwrap().remove(Remove::new()).await;
        assert_eq!(
            (outcome.is_ok(), mock.calls(MachineManager::DESTROY_MACHINE_WITH_PARAMS).len()),
            (calls == 2, calls)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn juju_4_is_not_asked_for_disks_that_it_would_ignore() {
    let mock = Mock::new();
    mock.server_version("4.0.0".parse().unwrap());
    let error = model(&mock).await.add_machine(AddMachine::new().disk("ebs,10G")).await.unwrap_err();
    assert!(error.is_unsupported() && mock.received().is_empty(), "{error}");
}

/// Lacks the newer route for charms, as early Juju 3 does.
struct OldRoutes(Arc<dyn Connector>);

#[async_trait::async_trait]
impl Connector for OldRoutes {
    async fn connect(&self, target: &Target, model: Option<&str>) -> Result<Socket, TransportError> {
        self.0.connect(target, model).await
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        if request.path.starts_with("/model-") {
            return Ok(HttpResponse::new(404, "404 page not found"));
        }
        self.0.http(target, request).await
    }
}

#[tokio::test(start_paused = true)]
async fn a_charm_is_posted_where_it_cannot_be_put() {
    let fake = FakeController::builder().release(Release::Juju3_6).in_memory();
    let config = fake.add_model("old").unwrap().config().connector(OldRoutes(fake.server().connector()));
    let model = Model::connect(config).await.unwrap();
    assert_eq!(model.deploy(TestCharm::db().pack().path()).await.unwrap().charm, "local:db-0");
}
