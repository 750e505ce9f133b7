//! HAProxy and squid between a client and the controller.

use juju_api::transport::Proxy;
use juju_api::{Config, ConnectionState, DebugLog, ErrorKind, Model, Watch};

use crate::lab::{self, Host, TestModel, eventually};
use crate::probe;

/// Calls, an upload, a watcher and the log, each of which opens its connection in its own way.
pub async fn assert_works(config: Config) -> Model {
    let test_model = TestModel::new("neighbour").await;
    let model = Model::connect(config.model_uuid(test_model.tag().id())).await.unwrap();
    let live = model.watch(Watch::new()).await.unwrap();
    probe::deploy(&model, "db", |it| it.units(0)).await;
    eventually("the application", async || live.snapshot().application("db").map(drop)).await;
    let mut log = model.debug_log(DebugLog::new().replay().limit(1)).await.unwrap();
    assert!(log.try_next().await.unwrap().is_some());
    model
}

async fn start_haproxy(host: Host, listener: &str) {
    let defaults = "defaults\n mode tcp\n timeout connect 5s\n timeout client 50s\n timeout server 50s";
    let script = format!("cat > /tmp/haproxy.cfg <<EOF\n{defaults}\nlisten front\n{listener}\nEOF");
    host.run(&format!("{script}\nhaproxy -D -p /tmp/haproxy.pid -f /tmp/haproxy.cfg &> /dev/null")).await;
}

#[tokio::test]
async fn haproxy_passes_tls_through() {
    let (host, controller) = (Host::boot().await, lab::config().target().clone());
    start_haproxy(host, &format!(" bind :4001\n server juju {}", controller.addresses[0])).await;
    let front = format!("{}:4001", host.address());

    // The store's controller, at the proxy's address.
    let store = tempfile::tempdir().unwrap();
    for name in ["controllers.yaml", "accounts.yaml"] {
        let text = std::fs::read_to_string(lab::directory().join("cloud/juju-data").join(name)).unwrap();
        std::fs::write(store.path().join(name), text.replace(controller.addresses[0].as_str(), &front)).unwrap();
    }
    let model = assert_works(juju_api::Store::at(store.path()).controller("lab").unwrap()).await;
    assert!(matches!(model.connection().state(), ConnectionState::Connected { address, .. } if address == front));
    host.power_off();
}

#[tokio::test]
async fn squid_tunnels_for_a_user_with_a_password() {
    let host = Host::boot().await;
    let settings = [
        "http_port 3128",
        "auth_param basic program /usr/lib/squid/basic_ncsa_auth /tmp/users",
        "acl known proxy_auth REQUIRED",
        "http_access allow known",
        "access_log stdio:/tmp/access.log",
        "cache_log /tmp/cache.log",
        "pinger_enable off",
        "dns_nameservers 127.0.0.1",
    ];
    let start = format!(
        "echo \"ann:$(openssl passwd -apr1 'p@ss')\" > /tmp/users; echo '{}' > /tmp/squid.conf
         squid -f /tmp/squid.conf &> /dev/null
         timeout 60 bash -c 'until : 2> /dev/null < /dev/tcp/127.0.0.1/3128; do sleep 0.2; done'",
        settings.join("\n")
    );
    host.run(&start).await;
    let through =
        |password: &str| lab::config().proxy(Proxy::Http(format!("http://ann:{password}@{}:3128", host.address())));

    assert_works(through("p%40ss")).await;
    assert!(host.run("cat /tmp/access.log").await.contains("TCP_TUNNEL/200"));
    let error = juju_api::Connection::connect(through("wrong")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidConfig, "{error}");
    assert!(!error.to_string().contains("wrong"), "{error}");
    host.power_off();
}
