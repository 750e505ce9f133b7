//! As much of Charmhub's HTTP API as a controller uses to deploy and refresh.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::operations::support::TestCharm;

struct Release {
    name: &'static str,
    revision: u64,
    channel: &'static str,
    base: &'static str,
    architecture: &'static str,
}

const fn release(name: &'static str, revision: u64, channel: &'static str, base: &'static str) -> Release {
    Release { name, revision, channel, base, architecture: "amd64" }
}

/// Each revision of `db` comes with the same revision of its resource `theme`.
const RELEASES: &[Release] = &[
    release("db", 1, "stable", "22.04"),
    release("db", 2, "stable", "20.04"),
    release("db", 3, "14/stable", "22.04"),
    release("db", 4, "14/edge", "22.04"),
    release("db", 5, "14/beta", "22.04"),
    release("logger", 7, "stable", "22.04"),
    release("proxy", 10, "stable", "22.04"),
    release("proxy", 11, "stable", "24.04"),
    Release { architecture: "arm64", ..release("proxy", 12, "stable", "22.04") },
    Release { architecture: "arm64", ..release("proxy", 13, "stable", "24.04") },
    release("relic", 14, "stable", "16.04"),
];

impl Release {
    fn charm(&self) -> TestCharm {
        let charm = match self.name {
            "db" => TestCharm::db().metadata("resources: {theme: {type: file, filename: theme.zip}}"),
            "logger" => TestCharm::logger(),
            name => TestCharm::new(name),
        };
        let Self { base, architecture, .. } = self;
        let manifest = format!("bases: [{{name: ubuntu, channel: '{base}', architectures: [{architecture}]}}]");
        charm.file("manifest.yaml", &manifest).file("version", &self.revision.to_string())
    }

    fn platform(&self) -> Value {
        json!({"name": "ubuntu", "channel": self.base, "architecture": self.architecture})
    }

    fn entity(&self, url: &str, theme_revision: Option<u64>) -> Value {
        let (charm, name, revision) = (self.charm(), self.name, self.revision);
        let bytes = charm.bytes();
        let hash: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        json!({
            "type": "charm", "id": format!("id-{name}"), "name": name, "revision": revision,
            "bases": [self.platform()],
            "download": {"url": format!("{url}/download/{revision}"), "size": bytes.len(), "hash-sha-256": hash},
            "resources": Vec::from_iter((name == "db").then(|| theme(theme_revision.unwrap_or(revision)))),
            "metadata-yaml": charm.text("metadata.yaml"),
            "config-yaml": charm.text("config.yaml"),
        })
    }
}

fn theme(revision: u64) -> Value {
    let download = json!({"size": 1, "hash-sha-384": "ab".repeat(48)});
    json!({"name": "theme", "type": "file", "filename": "theme.zip", "revision": revision, "download": download})
}

/// Serves until the test ends, and gives its URL.
pub async fn start() -> String {
    super::http::start(|url, path, body| Ok(reply(url, path, body))).await
}

fn reply(url: &str, path: &str, body: &[u8]) -> Vec<u8> {
    if let Some(revision) = path.strip_prefix("/download/") {
        RELEASES.iter().find(|release| release.revision.to_string() == revision).unwrap().charm().bytes()
    } else if path.ends_with("/revisions") {
        json!({"revisions": ([1, 2, 3, 4, 5].map(theme))}).to_string().into()
    } else {
        let request: Value = serde_json::from_slice(body).unwrap_or_default();
        let actions = request["actions"].as_array().into_iter().flatten();
        let results: Vec<_> = actions.map(|action| answer(action, &request["context"][0], url)).collect();
        json!({"results": results}).to_string().into()
    }
}

fn answer(action: &Value, context: &Value, url: &str) -> Value {
    let name = action["name"].as_str().or_else(|| action["id"].as_str()?.strip_prefix("id-")).unwrap();
    let channel = action["channel"].as_str().or(context["tracking-channel"].as_str()).unwrap_or("stable");
    let base = action["base"]["channel"].as_str().or(context["base"]["channel"].as_str());
    let architecture = action["base"]["architecture"].as_str().or(context["base"]["architecture"].as_str());
    let named = || RELEASES.iter().filter(|release| release.name == name);
    let in_channel = || named().filter(|release| release.channel == channel.trim_start_matches("latest/"));
    let found = match action["revision"].as_u64() {
        Some(revision) => named().find(|release| release.revision == revision),
        None => in_channel().find(|release| Some(release.base) == base && Some(release.architecture) == architecture),
    };
    let mut result = json!({"instance-key": action["instance-key"], "id": format!("id-{name}"), "name": name});
    if let Some(release) = found {
        result["charm"] = release.entity(url, action["resource-revisions"][0]["revision"].as_u64());
        result["effective-channel"] = channel.into();
    } else if named().count() == 0 {
        result["error"] = json!({"code": "name-not-found", "message": format!("no charm is named {name}")});
    } else if base == Some("NA") && in_channel().count() > 0 {
        let bases: Vec<_> = in_channel().map(Release::platform).collect();
        result["error"] = json!({"code": "invalid-charm-base", "extra": {"default-bases": bases}});
    } else {
        let releases = named().map(|release| json!({"base": release.platform(), "channel": release.channel}));
        result["error"] = json!({"code": "revision-not-found", "message": format!("nothing fits {action}"), "extra": {"releases": Vec::from_iter(releases)}});
    }
    result
}
