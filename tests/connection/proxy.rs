//! HTTP proxies.

use std::sync::{Arc, Mutex};

use juju_api::transport::Proxy;
use juju_api::{Config, ErrorKind};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};

use crate::dial::closed_port;
use crate::script::{Stage, connect, note, patient, refusal};
use crate::support::{assert_error, is_child, rerun_alone};

/// `ann:MARKER@`, as a URL and as a header spell it.
pub const USER: &str = "ann:MARKER%40";
const AUTHORIZATION: &str = "Proxy-Authorization: Basic YW5uOk1BUktFUkA=\r\n";

/// Tunnels every request that is authorized to the stage, and keeps each one's first line.
pub async fn proxy_to(stage: &Stage) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, destination) = (listener.local_addr().unwrap(), stage.server.nodes()[0].address());
    let requests = Arc::new(Mutex::new(Vec::new()));
    let seen = requests.clone();
    tokio::spawn(async move {
        loop {
            let mut client = BufReader::new(listener.accept().await.unwrap().0);
            let mut head = String::new();
            while client.read_line(&mut head).await.unwrap() > "\r\n".len() {}
            seen.lock().unwrap().push(head.lines().next().unwrap().to_owned());
            if !head.contains(AUTHORIZATION) {
                client.write_all(b"HTTP/1.1 407 Who\r\n\r\n").await.unwrap();
                continue;
            }
            let mut server = TcpStream::connect(destination).await.unwrap();
            client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
            tokio::spawn(async move { copy_bidirectional(&mut client, &mut server).await });
        }
    });
    (address.to_string(), requests)
}

#[tokio::test]
async fn tls_runs_inside_the_proxys_tunnel() {
    let stage = Stage::on_loopback().await;
    let (proxy, requests) = proxy_to(&stage).await;
    let (_, desk) = connect(stage.config().proxy(Proxy::Http(format!("http://{USER}@{proxy}/")))).await;
    assert_eq!(desk.look(&note(1)).await.unwrap().number, 1);
    assert_eq!(*requests.lock().unwrap(), [format!("CONNECT {} HTTP/1.1", stage.server.addresses()[0])]);
}

#[tokio::test]
async fn a_proxy_that_fails_is_named() {
    let stage = Stage::on_loopback().await;
    let ((proxy, _), (_socket, closed)) = (proxy_to(&stage).await, closed_port());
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
    let (proxy, requests) = proxy_to(&stage).await;
    let url = format!("http://{USER}@{proxy}");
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
        assert_eq!(requests.lock().unwrap().drain(..).count(), tunnels, "{name} for {address}, except {no_proxy:?}");
    }
}
