//! The port-forward to a controller inside Kubernetes.

#[cfg(not(feature = "kubernetes"))]
#[tokio::test]
async fn without_the_feature_the_error_names_it() {
    let stage = crate::script::Stage::on_loopback().await;
    let forward = juju_api::transport::PortForward::new("https://127.0.0.1:1", "space", "service", 17070);
    let error = crate::script::refusal(stage.config().proxy(forward)).await;
    crate::support::assert_error(&error, juju_api::ErrorKind::InvalidConfig, &["proxy-config", "`kubernetes` feature"]);
}

#[cfg(feature = "kubernetes")]
pub mod cluster;
