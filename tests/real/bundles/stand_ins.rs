//! Makes up charms that fit a bundle, and serves them as Charmhub would.

use std::collections::BTreeMap;

use juju_api::bundle::Bundle;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{TestCharm, http};
use crate::server::{Release, server};

/// Describes each base of every charm. Juju 2.9 fails on a charm that names one which it does not know.
fn bases(describe: fn(&str) -> Value) -> Vec<Value> {
    let newest = (server().release != Release::Juju2).then_some("24.04");
    ["22.04", "20.04"].into_iter().chain(newest).map(describe).collect()
}

/// Returns the bundle as one document.
pub fn flatten(bundle: &Bundle) -> Value {
    let mut documents: Vec<Value> = serde_saphyr::from_multiple(&bundle.to_yaml()).unwrap();
    let mut flat = documents.remove(0);
    for (name, application) in documents.iter().flat_map(|overlay| entries(&overlay["applications"])) {
        entries(application).for_each(|(key, value)| flat["applications"][name][key] = value.clone());
    }
    flat
}

pub fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Returns a charm for each that the bundle names, with the options, storage and endpoints that it uses.
pub fn charms(bundle: &Value) -> BTreeMap<String, TestCharm> {
    let charm_of =
        |name: &str| bundle["applications"][name]["charm"].as_str().unwrap().trim_start_matches("ch:").to_owned();
    let mut declared = BTreeMap::new();
    for (name, application) in entries(&bundle["applications"]) {
        let (metadata, options) =
            declared.entry(charm_of(name)).or_insert_with(|| (json!({"subordinate": true}), json!({})));
        if application["num_units"].as_u64().is_some_and(|units| units > 0) {
            metadata["subordinate"] = false.into();
        }
        for (key, value) in entries(&application["options"]).filter(|(key, _)| *key != "trust") {
            let kinds = [("boolean", value.is_boolean()), ("int", value.is_i64()), ("float", value.is_f64())];
            options[key] = json!({"type": kinds.into_iter().find(|(_, is)| *is).map_or("string", |(kind, _)| kind)});
        }
        // Optional, since another application of the same charm may be in a container, which can have none.
        let store = json!({"type": "filesystem", "multiple": {"range": "0+"}});
        entries(&application["storage"]).for_each(|(key, _)| metadata["storage"][key] = store.clone());
    }
    let endpoints = endpoints(bundle, charm_of);
    for ((charm, endpoint), (interface, provides)) in &endpoints {
        let section = if *provides { "provides" } else { "requires" };
        declared.get_mut(charm).unwrap().0[section][endpoint] = json!({"interface": format!("kind{interface}")});
    }
    for (name, application) in entries(&bundle["applications"]) {
        let offered =
            entries(&application["offers"]).flat_map(|(_, offer)| items(&offer["endpoints"])).filter_map(Value::as_str);
        let named = ["bindings", "exposed-endpoints"].into_iter().flat_map(|key| entries(&application[key]));
        for endpoint in named.map(|(endpoint, _)| endpoint.as_str()).chain(offered) {
            if !endpoint.is_empty() && !endpoints.contains_key(&(charm_of(name), endpoint.to_owned())) {
                declared.get_mut(&charm_of(name)).unwrap().0["provides"][endpoint] = json!({"interface": "unused"});
            }
        }
    }
    let bases = bases(|base| json!({"name": "ubuntu", "channel": base, "architectures": ["amd64"]}));
    let charm = |(name, (mut metadata, options)): (String, (Value, Value))| {
        if metadata["subordinate"] == true {
            metadata["requires"]["juju-info"] = json!({"interface": "juju-info", "scope": "container"});
        }
        let lines: Vec<_> = entries(&metadata).map(|(key, value)| format!("{key}: {value}")).collect();
        let charm = TestCharm::new(&name)
            .metadata(&lines.join("\n"))
            .file("config.yaml", &json!({"options": options}).to_string());
        (name, charm.file("manifest.yaml", &json!({"bases": bases}).to_string()))
    };
    declared.into_iter().map(charm).collect()
}

/// Returns the interface of each charm's endpoint, and whether it provides that.
fn endpoints(bundle: &Value, charm_of: impl Fn(&str) -> String) -> BTreeMap<(String, String), (usize, bool)> {
    let mut found = BTreeMap::new();
    for (number, relation) in items(&bundle["relations"]).enumerate() {
        let [one, other] = [0, 1].map(|side| {
            let end = relation[side].as_str().unwrap();
            let unnamed = format!("link{number}");
            let (application, endpoint) = end.split_once(':').unwrap_or((end, &unnamed));
            (charm_of(application), endpoint.to_owned())
        });
        if one.1 == "juju-info" || other.1 == "juju-info" {
            continue;
        }
        let (interface, provides) = *found.entry(one).or_insert((2 * number, true));
        let (former, far_provides) = *found.entry(other).or_insert((2 * number + 1, false));
        // Everything that the other end was joined to takes this interface, in the roles that fit.
        for each in found.values_mut().filter(|(each, _)| *each == former && former != interface) {
            *each = (interface, each.1 ^ (provides == far_provides));
        }
    }
    found
}

/// Serves each archive in every channel and for every base, and returns the URL. One with a `bundle.yaml` is a bundle.
///
/// The revision is 2 in an `edge` channel, and otherwise 1.
pub async fn serve(charms: BTreeMap<String, TestCharm>) -> String {
    let archives: BTreeMap<_, _> = charms.into_iter().map(|(name, charm)| (name, (charm.bytes(), charm))).collect();
    http::start(move |url, path, body| match path.rsplit_once('/').unwrap() {
        ("/download", name) => Err(format!("{url}/mirror/{name}")),
        ("/mirror", name) => Ok(archives[name].0.clone()),
        _ => {
            let request: Value = serde_json::from_slice(body).unwrap_or_default();
            let results =
                items(&request["actions"]).map(|action| answer(action, &request["context"][0], &archives, url));
            Ok(json!({"results": Vec::from_iter(results)}).to_string().into())
        }
    })
    .await
}

fn answer(action: &Value, context: &Value, archives: &BTreeMap<String, (Vec<u8>, TestCharm)>, url: &str) -> Value {
    let name = action["name"].as_str().or_else(|| action["id"].as_str()?.strip_prefix("id-")).unwrap();
    let channel = action["channel"].as_str().or(context["tracking-channel"].as_str()).unwrap_or("stable");
    let platforms = bases(|base| json!({"name": "ubuntu", "channel": base, "architecture": "amd64"}));
    let mut result = json!({"instance-key": action["instance-key"], "id": format!("id-{name}"), "name": name});
    let Some((bytes, charm)) = archives.get(name) else {
        result["error"] = json!({"code": "name-not-found", "message": format!("nothing is named {name}")});
        return result;
    };
    let is_bundle = charm.has("bundle.yaml");
    if action["base"]["channel"] == "NA" && action["revision"].is_null() && !is_bundle {
        result["error"] = json!({"code": "invalid-charm-base", "extra": {"default-bases": platforms}});
        return result;
    }
    let hash: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    result["effective-channel"] = channel.into();
    result["charm"] = json!({
        "type": if is_bundle { "bundle" } else { "charm" }, "id": format!("id-{name}"), "name": name,
        "revision": action["revision"].as_u64().unwrap_or(if channel.ends_with("edge") { 2 } else { 1 }),
        "bases": platforms,
        "download": {"url": format!("{url}/download/{name}"), "size": bytes.len(), "hash-sha-256": hash},
        "metadata-yaml": charm.text("metadata.yaml"),
        "config-yaml": charm.text("config.yaml"),
    });
    result
}
