//! The declarations against Juju's own Go types, with no schema between them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use juju_api::types::Version;
use juju_api::{Config, Connection};
use serde_json::{Value, json};

use crate::loss::codec::{self, DECLARED};
use crate::loss::{Codec, least};
use crate::server::server;
use crate::support::{admin_config, agent_credentials};

/// Go's samples, and its verdicts on their echoes so far.
struct Judge {
    samples: Vec<Value>,
    verdicts: HashMap<(usize, String), Vec<String>>,
}

impl Judge {
    fn faults(&mut self, places: &Value, echo: impl Fn(&str) -> Result<Value, String>) -> Vec<String> {
        let mut faults = Vec::new();
        for place in places.as_array().into_iter().flatten() {
            let place = place.as_u64().unwrap() as usize;
            let sample = &self.samples[place];
            let found = match echo(&sample["json"].to_string()) {
                Ok(echo) => self.verdicts.entry((place, echo.to_string())).or_insert_with(|| compare(place, &echo)),
                Err(problem) => &vec![format!(": {problem}")],
            };
            let name = |key: &str| sample[key].as_str().unwrap();
            faults.extend(found.iter().map(|fault| format!("{} ({}) {fault}", name("type"), name("style"))));
        }
        faults
    }

    /// Juju hides a method from an older version behind one that takes nothing and gives nothing.
    fn is_mask(&self, method: &Value) -> bool {
        let params = method["params"][0].as_u64().map(|place| &self.samples[place as usize]["type"]);
        method["result"].is_null() && params.is_none_or(|name| name == "struct {}")
    }

    fn try_method(&mut self, method: &Value, codec: &Codec) -> Vec<String> {
        let mut faults = self.faults(&method["params"], |json| codec.echo_params(json));
        faults.extend(self.faults(&method["result"], |json| codec.echo_response(json)));
        faults
    }
}

fn compare(place: usize, echo: &Value) -> Vec<String> {
    let differences = server().ask("compare", json!({"sample": place, "json": echo})).unwrap();
    serde_json::from_value::<Option<_>>(differences).unwrap().unwrap_or_default()
}

#[test]
fn every_go_type_comes_back_unchanged() {
    let release: Version = server().version.parse().unwrap();
    let mut catalog = server().ask("samples", json!({})).unwrap();
    let samples = serde_json::from_value(catalog["samples"].take()).unwrap();
    let mut judge = Judge { samples, verdicts: HashMap::new() };
    let methods = catalog["methods"].as_array().unwrap();
    assert!(methods.len() > 1000, "the server lists only {} methods", methods.len());

    let mut faults = BTreeMap::<String, BTreeSet<String>>::new();
    for method in methods {
        let (facade, name) = (method["facade"].as_str().unwrap(), method["name"].as_str().unwrap());
        let version = method["version"].as_u64().unwrap() as u32;
        let outcomes = codec::find(facade, version, name, Some(&release)).map(|codec| judge.try_method(method, codec));
        let found = match least(outcomes) {
            Some(found) => found,
            None if judge.is_mask(method) => continue,
            None => vec![format!("{name} is not declared for {release}")],
        };
        for fault in found {
            faults.entry(fault).or_default().insert(format!("{facade}({version}).{name}"));
        }
    }
    println!("{} methods, {} samples", methods.len(), judge.samples.len());
    let describe = |(fault, methods): (&String, &BTreeSet<_>)| {
        format!("{fault}, in {} and {} more\n", methods.first().unwrap(), methods.len() - 1)
    };
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.iter().map(describe).collect::<String>());
}

#[test]
fn go_notices_a_lost_key() {
    let catalog = server().ask("samples", json!({})).unwrap();
    let samples = catalog["samples"].as_array().unwrap();
    let place = samples.iter().position(|sample| sample["type"] == "params.ModelCreateArgs").unwrap();
    let mut echo = samples[place]["json"].clone();
    assert_eq!(compare(place, &echo), [""; 0]);
    echo.as_object_mut().unwrap().remove("region");
    assert!(compare(place, &echo)[0].starts_with(".region: "));
}

#[tokio::test]
async fn every_version_listed_at_login_is_declared() {
    let in_model = |config: Config| config.model_uuid(&server().controller_model);
    for config in [admin_config(), in_model(admin_config()), in_model(admin_config().credentials(agent_credentials()))]
    {
        let served = Connection::connect(config).await.unwrap().served_facades();
        assert!(served.len() > 5, "{served:?}");
        for (name, versions) in &served {
            let facade = DECLARED.facades.iter().find(|facade| *name == facade.name);
            let declared = facade.map_or(&[][..], |facade| facade.versions);
            assert!(
                versions.iter().all(|version| declared.contains(version)),
                "{name}: {versions:?}, not {declared:?}"
            );
        }
    }
}
