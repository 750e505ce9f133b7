//! The check that guards every other test must itself be able to fail.

use std::sync::Arc;

use async_trait::async_trait;
use juju_api::transport::{Reply, Request, Transport, TransportError};
use serde_json::{Value, json};

use crate::loss::LossCheck;

struct Canned(Value);

#[async_trait]
impl Transport for Canned {
    async fn call(&self, _: Request<'_>) -> Result<Reply, TransportError> {
        Ok(Reply::from_frame(json!({"response": self.0}).to_string()))
    }
}

async fn check(facade: &str, version: u32, method: &str, response: Value) {
    LossCheck::new(Arc::new(Canned(response))).call(Request::new(facade, version, method)).await.unwrap();
}

#[tokio::test]
#[should_panic(expected = r#"loses [".clouds.cloud-aws.novel: 1 became null"]"#)]
async fn a_key_that_is_not_declared_is_a_loss_unless_it_is_empty() {
    check("Cloud", 7, "Clouds", json!({"clouds": {"cloud-aws": {"type": "ec2", "empty": "", "novel": 1}}})).await;
}

#[tokio::test]
#[should_panic(expected = ".results[0].cloud.type")]
async fn a_value_beside_an_error_is_a_loss() {
    check("Cloud", 7, "Cloud", json!({"results": [{"cloud": {"type": "ec2"}, "error": {"message": "no"}}]})).await;
}

#[tokio::test]
#[should_panic(expected = "is untyped")]
async fn a_delta_that_does_not_fit_its_type_is_a_loss() {
    check("AllWatcher", 3, "Next", json!({"deltas": [["unit", "change", {"name": 7}]]})).await;
}
