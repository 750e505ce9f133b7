//! Which directory, controller and model are chosen.

use std::path::Path;

use juju_api::transport::Proxy;
use juju_api::{Config, Result, Store};

use crate::support::*;

#[track_caller]
fn assert_model(config: Result<Config>, uuid: &str) {
    assert_eq!(config.unwrap().chosen_model(), Some(uuid));
}

#[test]
#[cfg(unix)]
fn the_directory_is_the_first_that_a_variable_gives() {
    let directory = |data, xdg, home| {
        let store = Store::from_vars([("JUJU_DATA", data), ("XDG_DATA_HOME", xdg), ("HOME", home)]);
        store.map(|store| store.directory().to_owned())
    };
    assert_eq!(directory("/d", "/x", "/h").unwrap(), Path::new("/d"));
    assert_eq!(directory("", "/x", "/h").unwrap(), Path::new("/x/juju"));
    assert_eq!(directory("", "", "/h").unwrap(), Path::new("/h/.local/share/juju"));
    assert_says(directory("", "", ""), &["set JUJU_DATA"]);
}

#[test]
fn a_controller_brings_its_addresses_and_trust_and_no_model() {
    let files = Files::usual();
    assert_eq!(files.store().controller_names().unwrap(), ["dev", "prod"]);

    let dev = files.store().current_controller().unwrap();
    assert_eq!(dev.target().addresses, ["127.0.0.1:17070", "[::1]:17070"]);
    assert!(dev.target().ca_cert.as_deref().unwrap().contains("\nZGV2\n"));
    assert_eq!(dev.chosen_model(), None);

    let prod = files.store().controller("prod").unwrap();
    assert_eq!(prod.target().ca_cert, None);
    assert_eq!(prod.target().public_hostname.as_deref(), Some("juju.example.com"));
}

#[test]
fn every_form_of_reference_finds_its_model() {
    let files = Files::usual();
    for (reference, uuid) in [
        ("", SHOP),
        ("blog", BLOG),
        (":blog", BLOG),
        ("bob/shop", BOBS_SHOP),
        ("bob@local/shop", BOBS_SHOP),
        ("dev:admin/blog", BLOG),
        ("prod:", PROD_SHOP),
        ("prod:shop", PROD_SHOP),
        ("bbbbbb", BLOG),
        (BOBS_SHOP, BOBS_SHOP),
        (PROD_SHOP, PROD_SHOP),
    ] {
        assert_model(files.store().model(reference), uuid);
    }
}

#[test]
fn owners_as_other_releases_spelt_them_are_found() {
    let files = Files::usual();
    files.edit("models.yaml", "ann@example.com/shop:", "ann-example-com/shop:");
    files.edit("models.yaml", "admin/blog:", "admin@local/blog:");
    assert_model(files.store().model("prod:shop"), PROD_SHOP);
    assert_model(files.store().model("prod:ann-example-com/shop"), PROD_SHOP);
    assert_model(files.store().model("blog"), BLOG);
}

#[test]
fn variables_beat_the_files_and_a_reference_beats_both() {
    let files = Files::usual();
    let with = |variables| files.store_with(variables);
    assert_model(with(&[("JUJU_MODEL", "blog")]).current_model(), BLOG);
    assert_model(with(&[("JUJU_MODEL", "")]).current_model(), SHOP);
    assert_model(with(&[("JUJU_CONTROLLER", "prod")]).current_model(), PROD_SHOP);
    assert_model(with(&[("JUJU_CONTROLLER", "prod")]).model("dev:shop"), SHOP);

    let elsewhere = with(&[("JUJU_MODEL", "prod:other")]);
    assert_model(elsewhere.model("shop"), PROD_SHOP);
    assert_eq!(elsewhere.current_controller().unwrap().target().addresses, ["127.0.0.2:443"]);
}

#[test]
fn a_choice_that_cannot_be_made_says_why() {
    let files = Files::usual();
    let with = |variables| files.store_with(variables).current_model();
    assert_says(
        with(&[("JUJU_MODEL", "dev:shop"), ("JUJU_CONTROLLER", "prod")]),
        &["JUJU_MODEL", "\"dev\"", "JUJU_CONTROLLER", "\"prod\""],
    );
    assert_says(with(&[("JUJU_CONTROLLER", "test")]), &["controllers.test", "JUJU_CONTROLLER", "dev, prod"]);
    assert_says(with(&[("JUJU_MODEL", "Shop")]), &["JUJU_MODEL", "capital letters"]);
    assert_says(files.store().model("test:shop"), &["controllers.yaml", "no such controller"]);
    assert_says(files.store().model("a/b/c"), &["invalid user name"]);
    assert_says(files.store().model("aaaaaa"), &["several models", "admin/shop, bob/shop"]);

    files.edit("models.yaml", "current-model: admin/shop", "");
    assert_says(with(&[]), &["models.yaml", "controllers.dev.current-model", "juju switch"]);
    files.edit("controllers.yaml", "current-controller: dev", "");
    assert_says(with(&[]), &["controllers.yaml", "current-controller", "juju switch"]);
}

#[test]
fn cached_ips_follow_the_names_that_they_stand_for() {
    let files = Files::usual();
    let cached = "['localhost:17070', '127.0.0.1:17070']\n        dns-cache: {localhost: ['::1', 127.0.0.1]}";
    files.edit("controllers.yaml", "['127.0.0.1:17070', '[::1]:17070']", cached);
    let config = files.store().current_controller().unwrap();
    assert_eq!(config.target().addresses, ["localhost:17070", "127.0.0.1:17070", "[::1]:17070"]);
}

#[test]
fn a_proxy_config_is_a_port_forward_or_an_error() {
    let files = Files::usual();
    let proxy = "proxy-config:
            type: kubernetes-port-forward
            config: {api-host: 'https://127.0.0.1:16443', ca-cert: PEM, namespace: ns, service: svc,
                     remote-port: \"17070\", service-account-token: hunter2}";
    files.edit("controllers.yaml", "cloud: localhost", proxy);
    let config = files.store().current_controller().unwrap();
    let Proxy::Kubernetes(to) = &config.target().proxy else { panic!("{config:?}") };
    assert_eq!(
        (&*to.api_host, to.ca_cert.as_deref(), &*to.namespace, &*to.service, to.port, &*to.token),
        ("https://127.0.0.1:16443", Some("PEM"), "ns", "svc", 17070, "hunter2")
    );

    files.edit("controllers.yaml", "\"17070\"", "api");
    assert_says(files.store().current_controller(), &["proxy-config.config.remote-port", "port number"]);
    files.edit("controllers.yaml", "kubernetes-port-forward", "ssh");
    assert_says(files.store().current_controller(), &["proxy-config.type", "not supported"]);
}
