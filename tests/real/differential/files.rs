//! The directory that both sides work in: the CLI's store, charms and other files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::json;

use crate::operations::support::TestCharm;
use crate::programs::juju;
use crate::server::server;

const FULL: &str = "
resources: {theme: {type: file, filename: theme.zip}}
storage: {data: {type: block, multiple: {range: 0-2}}}
requires: {logs: {interface: syslog}}
extra-bindings: {admin: null}";

pub fn directory() -> &'static Path {
    static DIRECTORY: LazyLock<PathBuf> = LazyLock::new(|| {
        let directory = tempfile::tempdir().unwrap().keep();
        for (name, content) in texts() {
            fs::write(directory.join(name), content).unwrap();
        }
        for (name, charm) in charms() {
            fs::write(directory.join(format!("{name}.charm")), charm.bytes()).unwrap();
        }
        add_ssh_keys(&directory);
        directory
    });
    &DIRECTORY
}

/// The first command makes the store's own key, which Juju never lists. So it is copied under other comments.
fn add_ssh_keys(directory: &Path) {
    juju(directory, &["version"], "");
    let mut files = fs::read_dir(directory.join("ssh")).unwrap().map(|entry| entry.unwrap().path());
    let private = files.find(|path| path.extension().is_none()).unwrap();
    let public = fs::read_to_string(private.with_extension("pub")).unwrap();
    fs::copy(private, directory.join("ssh/spare")).unwrap();
    fs::create_dir(directory.join(".ssh")).unwrap();
    for (path, comment) in [("ssh/spare.pub", "store"), ("ssh/half.pub", "half"), (".ssh/id_rsa.pub", "home")] {
        fs::write(directory.join(path), public.replace("juju-client-key", comment)).unwrap();
    }
}

/// The store knows the one controller under two names. JSON is YAML too.
fn texts() -> [(&'static str, String); 7] {
    let server = server();
    let entry = |uuid| json!({"uuid": uuid, "api-endpoints": [server.address], "ca-cert": server.ca_cert});
    let (real, other) = (entry(&*server.controller_uuid), entry("00000000-0000-4000-8000-000000000000"));
    let account = json!({"user": "admin", "password": server.admin_password});
    let controllers = json!({"controllers": {"real": real, "other": other}, "current-controller": "real"});
    let options = |number| format!("app{number}:\r\n  port: 0x10\r\n  debug: yes\r\n  greeting: \"it\\'s\"# hello\r\n");
    [
        ("controllers.yaml", controllers.to_string()),
        ("accounts.yaml", json!({"controllers": {"real": account, "other": account}}).to_string()),
        ("theme.zip", "blue".to_owned()),
        ("options.yaml", (0..100).map(options).collect()),
        ("plain.yaml", (0..100).map(|number| format!("app{number}: {{port: 16, debug: yes}}\n")).collect()),
        ("typo.yaml", (0..100).map(|number| format!("app{number}: {{prot: 1}}\n")).collect()),
        (
            "model.yaml",
            "development: yes\nnum-provision-workers: 3\nextra-info: '007'\nresource-tags: {a: b}\n".to_owned(),
        ),
    ]
}

fn built_for(charm: TestCharm, tracks: &[&str], architecture: &str) -> TestCharm {
    let base = |track| json!({"name": "ubuntu", "channel": track, "architectures": [architecture]});
    charm.file("manifest.yaml", &json!({"bases": Vec::from_iter(tracks.iter().map(base))}).to_string())
}

fn charms() -> Vec<(&'static str, TestCharm)> {
    let (db, full) = (TestCharm::db, || TestCharm::db().metadata(FULL));
    let next = || {
        full().file("config.yaml", "options: {port: {type: int}, debug: {type: boolean}, greeting: {type: string}, colour: {type: string, default: red}}")
    };
    let profile = |text| db().file("lxd-profile.yaml", text);
    let odd_config = "options:\n  port: {type: int}\n  port: {type: int, default: 1}\n  greeting:\n    type: string\n    default: \"it\\'s\"# hello\n";
    vec![
        ("db", db()),
        ("web", TestCharm::web()),
        ("logger", TestCharm::logger()),
        ("full", full()),
        ("themed", db().metadata("resources: {theme: {type: file, filename: theme.zip}}")),
        ("next", next()),
        ("next-focal", built_for(next(), &["20.04"], "amd64")),
        ("next-arm", built_for(next(), &["22.04"], "arm64")),
        ("bionic-focal", built_for(db(), &["18.04", "20.04"], "amd64")),
        ("impish-jammy", built_for(db(), &["21.10", "22.04"], "amd64")),
        ("jammy-noble", built_for(db(), &["22.04", "24.04"], "amd64")),
        ("xenial", built_for(db(), &["16.04"], "amd64")),
        ("series", db().without("manifest.yaml").metadata("series: [trusty, xenial, bionic, focal, jammy]")),
        ("arm", built_for(db(), &["22.04"], "arm64")),
        ("aarch", built_for(db(), &["22.04"], "aarch64")),
        ("image", db().metadata("resources: {app: {type: oci-image}}")),
        ("gpu", db().metadata("devices: {miner: {type: gpu, countmin: 1, countmax: 2}}")),
        ("future", db().metadata("min-juju-version: 9.0.0")),
        ("assumes", db().metadata("assumes: [juju >= 9]")),
        ("host-disk", profile("devices: {root: {type: disk, source: /, path: /host}}")),
        ("host-limits", profile("config: {limits.cpu: '1'}")),
        ("usb", profile("config: {security.nesting: 'true'}\ndevices: {key: {type: usb}}")),
        ("odd-config", db().file("config.yaml", odd_config)),
        ("odd-actions", db().file("actions.yaml", "backup: {}\nbackup:\n  description: \"it\\'s\"# hello\n")),
        (
            "odd-metadata",
            db().metadata("summary: again\nmaintainer: !!binary w6k=\ntags: &tags [a]\ncategories: *tags"),
        ),
        ("odd-revision", TestCharm::new("counted").file("revision", " 123 # from the last release\n")),
        ("odd-comment", db().metadata("maintainer: \"x\"# comment")),
        ("odd-escape", db().metadata("maintainer: \"it\\'s\"")),
        ("bad-config", db().file("config.yaml", "- a list")),
        ("bad-revision", db().file("revision", "new")),
    ]
}
