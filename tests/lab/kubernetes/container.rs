//! The lab's Juju has no model on Kubernetes, so the fake controller stands in for it, with the real cluster's details.

use std::fs;
use std::sync::Arc;

use juju_api::model::ssh::{Command, Ssh};
use juju_api::transport::{Reply, Request, Transport, TransportError, async_trait};
use juju_api::{Controller, ErrorKind};
use juju_api_testing::FakeController;
use serde_json::{Value, json};

use super::{API, NAMESPACE};

struct WithCluster(Arc<dyn Transport>, Value);

#[async_trait]
impl Transport for WithCluster {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        let response = match request.method {
            "ModelCredentialForSSH" => json!({"result": self.1}),
            "UnitsInfo" => json!({"results": [{"result": {"tag": "unit-db-0", "provider-id": "controller-0"}}]}),
            _ => return self.0.call(request).await,
        };
        Ok(Reply::from_frame(json!({"response": response}).to_string()))
    }
}

pub async fn assert_commands_run(certificate: &str, token: &str) {
    let cloud = json!({"endpoint": API, "cacertificates": [certificate], "credential": {"attrs": {"Token": token}}});
    let fake = FakeController::builder().kubernetes().in_memory();
    let config = fake.config().middleware(move |inner| WithCluster(inner, cloud.clone()));
    let model = Controller::connect(config).await.unwrap().add_model(NAMESPACE).await.unwrap();
    let unit = model.unit("db/0").unwrap();
    let charm = unit.ssh(Ssh::new()).await.unwrap();
    assert_eq!(charm.run(["printenv", "CONTAINER"]).await.unwrap().stdout(), "charm\n");

    let session = unit.ssh(Ssh::new().container("api-server")).await.unwrap();
    let script = Command::shell(r#"cat; printf %s "$CONTAINER$1" >&2; exit 3"#).arg(" a&b=$(c) é").input("in");
    let output = session.run(script.allow_failure()).await.unwrap();
    assert_eq!((output.exit_code(), &*output.stdout(), &*output.stderr()), (3, "in", "api-server a&b=$(c) é"));
    assert_eq!(session.run(["false"]).await.unwrap_err().kind(), ErrorKind::Failed);
    let error = session.run(["no-such-program", "SECRET"]).await.unwrap_err().to_string();
    assert!(error.contains("did not start") && !error.contains("SECRET"), "{error}");

    let scratch = tempfile::tempdir().unwrap();
    let [here, there, back] = ["here", "there", "back"].map(|name| scratch.path().join(name));
    let content: Vec<u8> = (0..3_000_000_u32).map(|index| (index % 251) as u8).collect();
    fs::create_dir(&here).unwrap();
    fs::write(here.join("data"), &content).unwrap();
    session.upload(&here, there.to_str().unwrap()).await.unwrap();
    session.download(there.join("data").to_str().unwrap(), &back).await.unwrap();
    assert!(fs::read(back).unwrap() == content);

    let error = unit.ssh(Ssh::new().container("other")).await.unwrap().run(["true"]).await.unwrap_err();
    assert!(error.to_string().contains("no running container \"other\"") && !error.may_have_been_applied(), "{error}");
}
