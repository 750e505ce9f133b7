//! HTTP proxies.

use std::sync::Arc;

use juju_api::transport::Proxy;
use juju_api::{Config, ErrorKind};

use crate::dial::closed_port;
use crate::relay::Relay;
use crate::script::{Stage, connect, note, patient, refusal};
use crate::support::{assert_error, eventually, is_child, rerun_alone};

pub async fn proxy_to(stage: &Stage) -> Arc<Relay> {
    Relay::to(stage.server.nodes()[0].address()).await
}

#[tokio::test]
async fn tls_runs_inside_the_proxys_tunnel() {
    let stage = Stage::on_loopback().await;
    let relay = proxy_to(&stage).await;
    let (_, desk) = connect(stage.config().proxy(Proxy::Http(relay.url() + "/"))).await;
    assert_eq!(desk.look(&note(1)).await.unwrap().number, 1);
    assert_eq!(relay.take_requests(), [format!("CONNECT {} HTTP/1.1", stage.server.addresses()[0])]);
}

#[tokio::test]
async fn a_proxy_that_fails_is_named() {
    let stage = Stage::on_loopback().await;
    let (proxy, (_socket, closed)) = (proxy_to(&stage).await.address.to_string(), closed_port());
    for (url, kind, words) in [
        (format!("http://{proxy}"), ErrorKind::InvalidConfig, [&proxy, "407"]),
        (format!("socks5://{proxy}"), ErrorKind::InvalidConfig, [&proxy, "only `http://`"]),
        (closed.clone(), ErrorKind::Unreachable, [&format!("proxy {closed}"), "refused"]),
    ] {
        assert_error(&refusal(stage.config().proxy(Proxy::Http(url))).await, kind, &words);
    }
}

#[tokio::test]
async fn the_environment_chooses_the_proxy() {
    if is_child() {
        let variable = |name| std::env::var(name).unwrap();
        let config = patient(Config::new([variable("ADDRESS")])).ca_cert(variable("CA_CERT"));
        connect(config.clone().proxy(Proxy::Direct)).await;
        connect(config).await;
        return;
    }
    let stage = Stage::on_loopback().await;
    let relay = proxy_to(&stage).await;
    let url = relay.url();
    let loopback = &stage.server.addresses()[0];
    // Loopback is never proxied, but the rule takes this spelling of it for a host name.
    let named = &loopback.replace("127.0.0.1", "127.1");
    for (name, no_proxy, address, tunnels) in [
        ("HTTPS_PROXY", "", named, 1),
        ("https_proxy", "other", named, 1),
        ("HTTPS_PROXY", "other, 127.1", named, 0),
        ("HTTPS_PROXY", "", loopback, 0),
    ] {
        rerun_alone(&[(name, &url), ("NO_PROXY", no_proxy), ("ADDRESS", address), ("CA_CERT", stage.server.ca_cert())])
            .await;
        assert_eq!(relay.take_requests().len(), tunnels, "{name} for {address}, except {no_proxy:?}");
    }
}

#[tokio::test]
async fn a_reply_that_the_proxy_loses_leaves_a_write_in_doubt() {
    let stage = Stage::on_loopback().await;
    let relay = proxy_to(&stage).await;
    let (_, desk) = connect(stage.config().proxy(Proxy::Http(relay.url()))).await;
    relay.mute();
    let (read, write) = (tokio::spawn(desk.look(&note(1))), tokio::spawn(desk.file(&note(2))));
    eventually(|| stage.script.count("Look") + stage.script.count("File") == 2).await;
    relay.cut();
    assert_eq!(read.await.unwrap().unwrap().number, 1);
    assert!(write.await.unwrap().unwrap_err().may_have_been_applied());
}
