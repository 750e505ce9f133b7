//! What a command left behind, as words that do not depend on the model that it ran in.

use std::collections::BTreeSet;
use std::time::Duration;

use juju_api::types::{ApplicationGet, ApplicationStatus, FullStatus, Status, StorageFilter, Text};
use juju_api::{Application, Controller, Model, RawCall};
use serde_json::json;

use super::REFUSED;
use crate::support::guarded;

/// The machines and the storage that both models start with. All other numbers depend on the earlier rows.
const FIXED: [&str; 4] = ["0", "1", "data/0", "data/1"];
/// A local charm's revision below this is a count of uploads, and above it comes from the charm's file.
const LEAST_OWN_REVISION: u32 = 100;

pub struct Facts {
    words: Vec<String>,
    refusal: Option<String>,
}

/// The machines and the consumed offers that a model had before a command.
pub struct Known(BTreeSet<Text>);

impl Known {
    pub async fn read(model: &Model, application: &str) -> Self {
        let status = settled_status(model, application).await;
        Self(status.machines().map(|(id, _)| id.into()).chain(status.remote_applications.keys().cloned()).collect())
    }
}

/// Juju 2 and 3 place a unit a moment after they add it.
async fn settled_status(model: &Model, application: &str) -> FullStatus {
    let settle = async {
        loop {
            let status = model.connection().client().unwrap().full_status(&Default::default()).await.unwrap();
            let is_pending = (status.units_of(application))
                .any(|(_, unit)| unit.machine.is_empty() && unit.agent_status.status != Status::Error);
            if !is_pending {
                return status;
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    };
    guarded(settle).await
}

/// Turns `7/lxd/2` into `new/lxd`.
fn anonymous(id: &str) -> String {
    let mut parts = id.split('/');
    let host = parts.next().filter(|host| host.is_empty() || FIXED.contains(host)).unwrap_or("new");
    parts.next().map_or(host.to_owned(), |kind| format!("{host}/{kind}"))
}

impl Facts {
    fn new(mut words: Vec<String>, refusal: Option<String>) -> Self {
        words.extend(refusal.is_some().then(|| REFUSED.to_owned()));
        words.sort();
        Self { words, refusal }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    pub fn agree_with(&self, other: &Self) -> bool {
        self.words == other.words
    }

    pub fn contrast(&self, cli: &Self) -> String {
        let side = |own: &Self, other: &Self| {
            let count = |facts: &Self, word| facts.words.iter().filter(|each| *each == word).count();
            let words: Vec<_> = own.words.iter().filter(|word| count(own, *word) != count(other, *word)).collect();
            format!("{words:?} {}", own.refusal.as_deref().unwrap_or_default().trim())
        };
        format!(
            "  crate: {}\n  cli:   {}\n  all of the crate's: {}",
            side(self, cli),
            side(cli, self),
            self.words.join(" ")
        )
    }

    pub async fn of_application(model: &Model, name: &str, known: &Known, refusal: Option<String>) -> Self {
        let (status, mut words) = (settled_status(model, name).await, Vec::new());
        for (id, machine) in status.machines().filter(|(id, _)| !known.0.contains(*id)) {
            let base = if machine.series.is_empty() { machine.base.track() } else { &machine.series };
            words.extend([format!("machine={}", anonymous(id)), format!("machine-base={base}")]);
            words.extend(machine.constraints.split_whitespace().map(|each| format!("machine-{each}")));
        }
        for (remote, offer) in status.remote_applications.iter().filter(|(name, _)| !known.0.contains(*name)) {
            // The CLI always puts the controller's name in front.
            let url = offer.offer_url.trim_start_matches("real:");
            words.extend([format!("saas={}", remote.replace(name, "APP")), format!("offer={url}")]);
        }
        let units: Vec<_> = status.units_of(name).collect();
        words.extend(units.iter().map(|(_, unit)| format!("on={}", anonymous(&unit.machine))));
        match status.applications.get(name) {
            None => words.push("absent".to_owned()),
            Some(found) => {
                let application = model.application(name).unwrap();
                words.push(format!("units={}", units.len()));
                words.extend(in_status(name, found));
                words.extend(charm_and_settings(&application).await);
                words.extend(storage(&application).await);
            }
        }
        Self::new(words, refusal)
    }

    pub async fn of_model(controller: &Controller, name: &str, refusal: Option<String>) -> Self {
        let models = controller.models().await.unwrap();
        let Some(summary) = models.into_iter().find(|model| model.name == name) else {
            return Self::new(vec!["absent".to_owned()], refusal);
        };
        let info = controller.model_info(&summary.uuid).await.unwrap();
        let mut words = vec![
            format!("owner={}", info.qualifier),
            format!("cloud={}/{}", info.cloud_tag.id(), info.cloud_region),
            format!("credential={}", info.cloud_credential_tag.as_str().rsplit('_').next().unwrap()),
        ];
        let model = controller.open_model(&summary.uuid).await.unwrap();
        let config = model.config().await.unwrap().into_iter().filter(|(key, _)| key != "name" && key != "uuid");
        words.extend(config.map(|(key, setting)| format!("{key}={}", setting.value)));
        let query = json!({"entities": {"entities": [{"tag": "admin"}]}, "mode": true});
        let reply = model.connection().call(RawCall::new("KeyManager", "ListKeys").params(query)).await.unwrap();
        let keys = reply["results"][0]["result"].as_array().into_iter().flatten().filter_map(|key| key.as_str());
        words.extend(keys.map(|key| format!("ssh-key={}", key.trim().rsplit(' ').next().unwrap())));
        Self::new(words, refusal)
    }
}

fn in_status(name: &str, status: &ApplicationStatus) -> Vec<String> {
    let bindings = status.endpoint_bindings.iter().map(|(endpoint, space)| format!("bind:{endpoint}={space}"));
    let related = status.relations.iter().flat_map(|(endpoint, others)| {
        others.iter().map(move |other| format!("related:{endpoint}={}", other.replace(name, "APP")))
    });
    let exposed = status.exposed_endpoints.keys().map(|endpoint| format!("exposed={endpoint}"));
    bindings.chain(related).chain(exposed).collect()
}

async fn charm_and_settings(application: &Application) -> Vec<String> {
    let facade = application.model().connection().application().unwrap();
    let charm =
        facade.get_charm_url_origin(&ApplicationGet::default().with_application(application.name())).await.unwrap();
    let (origin, (name, revision)) =
        (charm.charm_origin, charm.url.rsplit([':', '/']).next().unwrap().rsplit_once('-').unwrap());
    let base = origin.series.as_deref().filter(|series| !series.is_empty()).map_or(origin.base.track(), track_of);
    let mut words = vec![
        format!("charm={}:{name}", charm.url.split(':').next().unwrap()),
        format!("base={base}"),
        format!("arch={}", origin.architecture.clone().unwrap_or_default()),
    ];
    if origin.source != "local" || revision.parse::<u32>().unwrap() >= LEAST_OWN_REVISION {
        words.push(format!("revision={revision}"));
    }
    if origin.source != "local" {
        let track = origin.track.as_deref().filter(|track| !track.is_empty()).unwrap_or("latest");
        words.push(format!("channel={track}/{}", origin.risk.clone().unwrap_or_default()));
    }
    // A subordinate has no constraints to read.
    let constraints = application.constraints().await.unwrap_or_default().to_string();
    words.extend(constraints.split_whitespace().map(|each| format!("needs-{each}")));
    let config = application.config().await.unwrap();
    words.extend(config.iter().map(|(key, option)| format!("{key}={}", option.value.to_string().replace('"', ""))));
    for resource in application.resources().await.unwrap() {
        words.push(match resource.origin.as_str() {
            "store" if resource.revision > 0 => format!("{}=revision-{}", resource.name, resource.revision),
            _ if resource.size == 0 => format!("{}=missing", resource.name),
            _ => format!("{}=upload-{}", resource.name, resource.size),
        });
    }
    words
}

fn track_of(series: &str) -> &str {
    let known = [("trusty", "14.04"), ("xenial", "16.04"), ("bionic", "18.04"), ("focal", "20.04"), ("jammy", "22.04")];
    known.into_iter().find(|(name, _)| *name == series).map_or(series, |(_, track)| track)
}

async fn storage(application: &Application) -> Vec<String> {
    let connection = application.model().connection();
    let all = connection.storage().unwrap().list_storage_details([StorageFilter::default()]).one().await.unwrap();
    let prefix = format!("{application}/");
    let own = all.iter().filter(|store| {
        store.owner_tag.id().starts_with(&prefix) || store.attachments.keys().any(|unit| unit.id().starts_with(&prefix))
    });
    let mut words: Vec<_> = own
        .map(|store| match store.storage_tag.id() {
            id if FIXED.contains(&&*id) => format!("storage={id}"),
            _ => format!("storage={}", store.storage_tag.name()),
        })
        .collect();
    // Pools and sizes can be read only from Juju 3.6 on.
    let call =
        RawCall::new("Application", "GetApplicationStorage").params(json!({"entities": [{"tag": application.tag()}]}));
    words.extend(
        connection.call(call).await.ok().filter(|_| !words.is_empty()).map(|directives| directives.to_string()),
    );
    words
}
