//! An agent's `agent.conf`.

use juju_api::Config;

use crate::support::*;

const CONF: &str = "# format 2.0
tag: machine-0-lxd-1
nonce: machine-0:7f
upgradedToVersion: 3.6.11
cacert: |
  PEM
model: model-aaaaaa11-0000-4000-8000-000000000001
apiaddresses:
- 127.0.0.1:17070
- '[::1]:17070'
apipassword: hunter2
oldpassword: older
values:
  PROVIDER_TYPE: lxd
";

fn conf() -> Files {
    let files = Files::none();
    files.write("agent.conf", CONF);
    files
}

#[tokio::test]
async fn an_agent_logs_in_to_its_model_with_the_password_of_the_moment() {
    let files = conf();
    let config = Config::from_agent_conf(files.path("agent.conf")).unwrap();
    assert_eq!(config.target().addresses, ["127.0.0.1:17070", "[::1]:17070"]);

    let sent = login(Ok(config.clone())).await.unwrap();
    assert_eq!(sent.model.as_deref(), Some(SHOP));
    let fields = ["auth-tag", "credentials", "nonce"].map(|key| &sent.params[key]);
    assert_eq!(fields, ["machine-0-lxd-1", "hunter2", "machine-0:7f"]);

    for (old, new) in [("hunter2", "stale"), ("apipassword: stale", "")] {
        files.edit("agent.conf", old, new);
        assert_eq!(login(Ok(config.clone())).await.unwrap().params["credentials"], "older");
    }
}

#[test]
fn a_faulty_file_is_refused_before_dialling() {
    assert_says(Config::from_agent_conf(Files::none().path("agent.conf")), &["agent.conf: no such file"]);
    for (old, new, phrase) in [
        ("machine-0-lxd-1", "0", "line 2: tag: invalid tag"),
        ("model: model-", "model: ", "line 7: model: invalid model tag"),
        ("apiaddresses", "addresses", "apiaddresses: there is no address"),
        ("apipassword: hunter2\noldpassword: older", "", "apipassword: this is missing"),
    ] {
        let files = conf();
        files.edit("agent.conf", old, new);
        assert_says(Config::from_agent_conf(files.path("agent.conf")), &["agent.conf", phrase]);
    }
}
