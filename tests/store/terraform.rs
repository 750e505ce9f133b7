//! The Terraform provider's variables.

use juju_api::{Config, Result};
use serde_json::json;

use crate::support::*;

const PEM: &str = "-----BEGIN CERTIFICATE-----\nZGV2\n-----END CERTIFICATE-----";
const USER: [(&str, &str); 2] = [("JUJU_USERNAME", "admin"), ("JUJU_PASSWORD", "hunter2")];
const CLIENT: [(&str, &str); 2] = [("JUJU_CLIENT_ID", "ci"), ("JUJU_CLIENT_SECRET", "hunter2")];

fn config(variables: &[(&str, &str)]) -> Result<Config> {
    let addresses = ("JUJU_CONTROLLER_ADDRESSES", "127.0.0.1:17070, [::1]:17070,");
    Config::from_vars([addresses].iter().chain(variables).copied())
}

#[tokio::test]
async fn either_pair_logs_in() {
    let user = login(config(&USER)).await.unwrap();
    assert_eq!(["auth-tag", "credentials"].map(|key| &user.params[key]), ["user-admin", "hunter2"]);
    let client = login(config(&CLIENT)).await.unwrap();
    assert_eq!(client.params, json!({"client-id": "ci", "client-secret": "hunter2"}));
}

#[test]
fn addresses_and_certificates_are_read_as_people_paste_them() {
    for pem in [PEM, &PEM.replace('\n', "\\n")] {
        let config = config(&[USER[0], USER[1], ("JUJU_CA_CERT", pem)]).unwrap();
        assert_eq!(config.target().addresses, ["127.0.0.1:17070", "[::1]:17070"]);
        assert_eq!(config.target().ca_cert.as_deref(), Some(PEM));
    }
}

#[test]
fn what_is_missing_or_too_much_is_named() {
    assert_says(Config::from_vars(USER), &["JUJU_CONTROLLER_ADDRESSES: not set"]);
    assert_says(config(&[]), &["JUJU_USERNAME and JUJU_PASSWORD or JUJU_CLIENT_ID"]);
    assert_says(config(&USER[1..]), &["JUJU_USERNAME: not set, though JUJU_PASSWORD is"]);
    assert_says(config(&[USER, CLIENT].concat()), &["not both"]);
    assert_says(config(&[("JUJU_CA_CERT", "ca.pem")]), &["JUJU_CA_CERT", "not a path"]);
}
