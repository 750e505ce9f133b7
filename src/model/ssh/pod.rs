//! Runs commands in a unit's container, through the cluster and with a credential from the controller.

use std::time::Duration;

use juju_api_transport::Container;
use tokio::io::{AsyncRead, AsyncWrite};

use super::Ssh;
use crate::Result;
use crate::error::{bad_reply, invalid, not_found};
use crate::model::{Model, Unit};
use crate::types::Text;

const CONTROLLER_MODEL: &str = "controller";

pub(super) struct Pod {
    model: Model,
    namespace: String,
    name: Text,
    container: String,
    timeout: Duration,
}

impl Pod {
    pub async fn find(unit: &Unit, options: Ssh) -> Result<Self> {
        if options.as_root || options.via_controller || options.user != Ssh::new().user {
            return Err(invalid("a container takes no `as_root`, `user` or `via_controller`"));
        }
        let (model, name) = (unit.model().clone(), unit.info().await?.provider_id);
        let name = Some(name).filter(|name| !name.is_empty()).ok_or_else(|| not_found("its pod is not found yet"))?;
        let mut namespace = model.name().await?.to_string();
        if namespace == CONTROLLER_MODEL {
            let config = model.connection.open_controller().await?.controller()?.controller_config().await?;
            let controller = config.get("controller-name").and_then(|name| name.as_str()).unwrap_or_default();
            namespace = format!("{CONTROLLER_MODEL}-{controller}");
        }
        let container = options.container.unwrap_or_else(|| "charm".to_owned());
        Ok(Self { model, namespace, name, container, timeout: options.timeout })
    }

    pub async fn exec(
        &self,
        words: &[String],
        stdin: impl AsyncRead + Unpin,
        stdout: impl AsyncWrite + Unpin,
        stderr: impl AsyncWrite + Unpin,
    ) -> Result<u32> {
        // A credential lasts only minutes, so each command gets its own.
        let cloud = self.model.connection.ssh_client()?.model_credential_for_ssh().await?;
        let token = cloud.credential.as_ref().and_then(|credential| credential.attrs.expose().get("Token"));
        let ca_cert = cloud.ca_certificates.join("\n");
        let container = Container {
            api_host: &cloud.endpoint,
            ca_cert: Some(ca_cert.as_str()).filter(|pem| !pem.trim().is_empty()),
            token: token.ok_or_else(|| bad_reply("the cluster's credential has no token").with_applied(false))?,
            namespace: &self.namespace,
            pod: &self.name,
            name: &self.container,
            dial_timeout: self.timeout,
        };
        Ok(Box::pin(container.exec(words, stdin, stdout, stderr)).await?)
    }
}
