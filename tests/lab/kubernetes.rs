//! The tunnel to a controller and commands in a container, through a real kube-apiserver and the kubelet's own handlers.

#[cfg(feature = "ssh")]
mod container;

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, fs};

use juju_api::transport::PortForward;
use juju_api::{Connection, ErrorKind};
use serde_json::{Value, json};
use tokio::process::{Child, Command};

use crate::lab::{self, Host, eventually};
use crate::neighbours::assert_works;

/// On the lab's bridge, where these tests run.
const API: &str = "https://10.77.0.1:6443";
const NAMESPACE: &str = "controller-lab";

fn program(variable: &str) -> PathBuf {
    env::var_os(variable).expect("run this with `cargo xtask lab kubernetes`").into()
}

fn start(directory: &Path, program: &Path, arguments: &str) -> Child {
    let log = lab::directory().join("logs").join(program.file_name().unwrap()).with_extension("log");
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(directory).kill_on_drop(true);
    command.stdout(Stdio::null()).stderr(fs::File::create(log).unwrap()).spawn().unwrap()
}

/// Calls Kubernetes as its administrator.
async fn call(method: &str, path: &str, body: &Value) -> String {
    let kind = if method == "PATCH" { "merge-patch+json" } else { "json" };
    let headers = format!("-H 'Authorization: Bearer admin-token' -H 'Content-Type: application/{kind}'");
    Host::CLIENT.run(&format!("curl -sk -X {method} {headers} -d '{body}' {API}{path} || true")).await
}

/// Creates what `juju bootstrap` creates for its proxy, and returns that account's token.
async fn create_controller_objects() -> String {
    let (core, rbac) = (
        format!("/api/v1/namespaces/{NAMESPACE}"),
        format!("/apis/rbac.authorization.k8s.io/v1/namespaces/{NAMESPACE}"),
    );
    let labels = json!({"app.kubernetes.io/name": "controller"});
    let rule = |resource: &str, verbs: &[&str]| json!({"apiGroups": [""], "resources": [resource], "verbs": verbs});
    let rules = [
        rule("pods", &["list", "get"]),
        rule("services", &["get"]),
        rule("pods/portforward", &["create", "get"]),
        // As in the role behind `ModelCredentialForSSH`.
        rule("pods/exec", &["create"]),
    ];
    let node = json!({
        "addresses": [{"type": "InternalIP", "address": "10.77.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": 10250}},
    });
    let pod = json!({"nodeName": "node", "containers": [{"name": "api-server", "image": "jujud"}, {"name": "charm", "image": "charm"}]});
    let subject = json!({"kind": "ServiceAccount", "name": "proxy", "namespace": NAMESPACE});
    for (path, name, mut object) in [
        ("/api/v1/namespaces".to_owned(), NAMESPACE, json!({})),
        ("/api/v1/nodes".to_owned(), "node", json!({"status": node})),
        (format!("{core}/pods"), "controller-0", json!({"spec": pod})),
        (
            format!("{core}/services"),
            "controller-service",
            json!({"spec": {"selector": labels, "ports": [{"port": 17070}]}}),
        ),
        (format!("{core}/serviceaccounts"), "proxy", json!({})),
        (format!("{rbac}/roles"), "proxy", json!({"rules": rules})),
        (
            format!("{rbac}/rolebindings"),
            "proxy",
            json!({"roleRef": {"kind": "Role", "name": "proxy"}, "subjects": [subject]}),
        ),
    ] {
        object["metadata"] = json!({"name": name, "labels": labels});
        let reply = call("POST", &path, &object).await;
        assert!(!reply.contains("Failure"), "{reply}");
    }
    call("PATCH", &format!("{core}/pods/controller-0/status"), &json!({"status": {"phase": "Running"}})).await;
    let reply = call("POST", &format!("{core}/serviceaccounts/proxy/token"), &json!({"spec": {}})).await;
    serde_json::from_str::<Value>(&reply).unwrap()["status"]["token"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn the_tunnel_reaches_the_controller_and_commands_reach_containers() {
    let (scratch, bin) = (tempfile::tempdir().unwrap(), program("JUJU_LAB_KUBERNETES"));
    let identity = rcgen::generate_simple_self_signed(["10.77.0.1".to_owned()]).unwrap();
    let (certificate, key) = (identity.cert.pem(), identity.signing_key.serialize_pem());
    for (name, content) in
        [("tls.crt", &*certificate), ("tls.key", &key), ("tokens.csv", "admin-token,admin,1,system:masters")]
    {
        fs::write(scratch.path().join(name), content).unwrap();
    }
    let controller = Host::at(&lab::config().target().addresses[0]).address();
    let api_server = "--etcd-servers http://127.0.0.1:2379 --bind-address 10.77.0.1 --advertise-address 10.77.0.1
        --endpoint-reconciler-type none --tls-cert-file tls.crt --tls-private-key-file tls.key
        --token-auth-file tokens.csv --authorization-mode RBAC --service-cluster-ip-range 10.78.0.0/24
        --service-account-key-file tls.crt --service-account-signing-key-file tls.key --service-account-issuer lab
        --disable-admission-plugins ServiceAccount --kubelet-preferred-address-types InternalIP";
    let etcd = "--listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379
        --listen-peer-urls http://127.0.0.1:2380";
    let _servers = [
        start(scratch.path(), &bin.join("etcd"), etcd),
        start(scratch.path(), &bin.join("kube-apiserver"), api_server),
        start(scratch.path(), &program("JUJU_LAB_KUBELET"), &format!("10.77.0.1:10250 tls.crt tls.key {controller}")),
    ];
    eventually("Kubernetes", async || (call("GET", "/readyz", &json!({})).await == "ok").then_some(())).await;

    let token = create_controller_objects().await;
    let forward = PortForward::new(API, NAMESPACE, "controller-service", 17070).with_ca_cert(&certificate);
    let through = |token: &str| lab::config().proxy(forward.clone().with_token(token));
    eventually("the role to take effect", async || Connection::connect(through(&token)).await.ok()).await;
    assert_works(through(&token)).await;
    #[cfg(feature = "ssh")]
    container::assert_commands_run(&certificate, &token).await;

    let error = Connection::connect(through("stale")).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidConfig, "{error}");
    assert!(error.to_string().contains("token"), "{error}");
}
