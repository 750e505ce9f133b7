//! CAASUnitProvisioner 1, which none of Juju's servers here has, against the JSON of Juju 2.5's schema.

use std::collections::BTreeSet;
use std::future::ready;
use std::sync::{Arc, Mutex};

use juju_api::tags::ApplicationTag;
use juju_api::types::*;
use juju_api::{Connection, Credentials, ErrorKind};
use juju_api_testing::server::{Answer, Handler, Incoming, Peer, Responder, Server};
use serde_json::{Value, json};

use crate::page;

/// The parameters that each method must get, and its response.
fn exchange(method: &str) -> (Value, Value) {
    let web = json!({"entities": [{"tag": "application-web"}]});
    let one = |item: Value| json!({"results": [item]});
    match method {
        "ApplicationsConfig" => (web, json!({"Results": [{"config": {"juju-application-path": "/"}}]})),
        "ApplicationsScale" => (web, one(json!({"result": 3}))),
        "Life" => (web, one(json!({"life": "dying"}))),
        "ProvisioningInfo" => {
            let info = json!({"pod-spec": "containers: []", "constraints": {"mem": 512}, "placement": "disk=ssd"});
            (web, one(json!({"result": info})))
        }
        "SetOperatorStatus" => {
            (json!({"entities": [{"tag": "application-web", "status": "running", "info": "up"}]}), one(json!({})))
        }
        "UpdateApplicationsService" => {
            let addresses = json!([{"value": "127.0.0.9", "type": "ipv4", "scope": "local-cloud"}]);
            let service = json!({"application-tag": "application-web", "provider-id": "svc", "addresses": addresses});
            (json!({"args": [service]}), one(json!({})))
        }
        "UpdateApplicationsUnits" => {
            let units = json!([{"provider-id": "pod", "ports": ["80"], "status": "running"}]);
            let refusal = json!({"error": {"message": "application \"web\" not found", "code": "not found"}});
            (json!({"args": [{"application-tag": "application-web", "units": units}]}), one(refusal))
        }
        "WatchApplications" => (json!({}), json!({"watcher-id": "1", "changes": ["web"]})),
        "WatchApplicationsScale" => (web, one(json!({"NotifyWatcherId": "2"}))),
        "WatchPodSpec" => (web, one(json!({"NotifyWatcherId": "3"}))),
        _ => panic!("version 1 has no {method}"),
    }
}

/// Keeps the names of the methods that were called as they should be.
#[derive(Clone, Default)]
struct OldController(Arc<Mutex<BTreeSet<String>>>);

impl OldController {
    fn answer(&self, call: &Incoming) -> Answer {
        match (call.facade.as_str(), call.method.as_str(), call.watcher.as_deref()) {
            ("Admin", "Login", _) => {
                let names = ["CAASUnitProvisioner", "NotifyWatcher", "Pinger", "StringsWatcher"];
                let facades = names.map(|name| json!({"name": name, "versions": [1]}));
                Answer::response(json!({"server-version": "2.5.0", "facades": facades}))
            }
            ("CAASUnitProvisioner", method, _) => match exchange(method) {
                (params, response) if call.version == 1 && call.params == params => {
                    self.0.lock().unwrap().insert(method.to_owned());
                    Answer::response(response)
                }
                _ => Answer::error("bad request", format!("{call:?} got {}", call.params)),
            },
            ("StringsWatcher", "Next", Some("1")) => Answer::response(json!({"watcher-id": "", "changes": ["db"]})),
            ("NotifyWatcher", "Next", Some("2" | "3")) | (_, "Stop" | "Ping", _) => Answer::empty(),
            _ => Answer::not_implemented(call),
        }
    }
}

impl Handler for OldController {
    fn open(&self, _: Peer) -> Box<dyn Responder> {
        let controller = self.clone();
        Box::new(move |call| ready(controller.answer(&call)))
    }
}

#[tokio::test]
async fn every_method_of_version_1_runs() -> Result<(), Box<dyn std::error::Error>> {
    let controller = OldController::default();
    let server = Server::start(controller.clone()).await?;
    let config = server.config().credentials(Credentials::agent("machine-0", "password"));
    let connection = Connection::connect(config.model_uuid("deadbeef-0bad-400d-8000-4b1d0d06f00d")).await?;
    let client = connection.caas_unit_provisioner()?;
    let web = ApplicationTag::new("web")?;

    assert_eq!(client.applications_config([&web]).one().await?.expose()["juju-application-path"], "/");
    assert_eq!(client.applications_scale([&web]).one().await?, 3);
    assert_eq!(client.life([&web]).one().await?, Life::Dying);
    let info = client.provisioning_info([&web]).one().await?;
    assert_eq!(
        (info.pod_spec.expose().as_str(), info.constraints.mem, &*info.placement),
        ("containers: []", Some(512), "disk=ssd")
    );

    let status = EntityStatusArgs::default().with_tag(&web).with_status(Status::Running).with_info("up");
    client.set_operator_status([status]).one().await?;
    let address = Address::default().with_value("127.0.0.9").with_type("ipv4").with_scope("local-cloud");
    let service = UpdateApplicationServiceArg::default().with_application_tag(&web).with_provider_id("svc");
    client.update_applications_service([service.clone().with_addresses([address])]).one().await?;
    let scaled = client.update_applications_service([service.with_scale(2)]).await;
    assert_eq!(scaled.unwrap_err().kind(), ErrorKind::Unsupported, "version 1 would ignore the scale");
    let pod = ApplicationUnitParams::default().with_provider_id("pod").with_ports(["80"]).with_status(Status::Running);
    let units = UpdateApplicationUnits::default().with_application_tag(&web).with_units([pod]);
    assert!(client.update_applications_units_without_info([units]).one().await.unwrap_err().is_not_found());

    let mut applications = client.watch_applications().await?;
    assert_eq!(applications.try_next().await?.unwrap(), ["web"]);
    assert_eq!(applications.try_next().await?.unwrap(), ["db"]);
    for start in [client.watch_applications_scale([&web]), client.watch_pod_spec([&web])] {
        let mut watcher = start.one().await?;
        assert_eq!([watcher.try_next().await?, watcher.try_next().await?], [Some(()); 2]);
        watcher.stop().await?;
    }

    let listed = page::rows().into_iter().filter(|row| row.facade == "CAASUnitProvisioner");
    assert_eq!(*controller.0.lock().unwrap(), listed.map(|row| row.wire.to_owned()).collect());
    Ok(())
}
