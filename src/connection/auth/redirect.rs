use std::fmt;

use juju_api_facades::__private::from_json;
use juju_api_transport::{Proxy, Target};

use super::{Handshake, nodes};
use crate::connection::errors;
use crate::facades::Admin;
use crate::tags::ControllerTag;
use crate::{Error, Result};

/// Where a migrated model lives now.
///
/// An error of kind [`Migrated`](crate::ErrorKind::Migrated) returns it through
/// [`downcast_ref`](Error::downcast_ref).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Migration {
    /// The new controller's addresses.
    pub addresses: Vec<String>,
    /// Its certificate authority, as PEM.
    pub ca_cert: String,
    /// Its tag, if the old controller said.
    pub controller: Option<ControllerTag>,
    /// The name that it was known by to whoever migrated the model.
    pub alias: Option<String>,
}

impl fmt::Display for Migration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the model has migrated to the controller ")?;
        if let Some(alias) = &self.alias {
            write!(f, "{alias:?} ")?;
        }
        let addresses = self.addresses.join(", ");
        write!(f, "at {addresses}: log in there, or set `Config::follow_migration`")
    }
}

impl std::error::Error for Migration {}

pub(super) enum Redirect {
    /// To another controller, with accounts of its own.
    Migrated(Migration),
    /// From a front end, to the controller that hosts the model.
    Hosted { addresses: Vec<String>, ca_cert: String },
}

impl Redirect {
    /// Returns the destination, with the limits of the target that redirected.
    pub fn target(&self, from: &Target) -> Target {
        let (Self::Migrated(Migration { addresses, ca_cert, .. }) | Self::Hosted { addresses, ca_cert }) = self;
        let mut target = from.clone();
        target.addresses.clone_from(addresses);
        target.ca_cert = (!ca_cert.is_empty()).then(|| ca_cert.as_str().into());
        target.public_hostname = None;
        if matches!(target.proxy, Proxy::Kubernetes(_)) {
            target.proxy = Proxy::default();
        }
        target
    }
}

impl Handshake<'_> {
    /// Finds out where a login that was refused with `redirection required` should go.
    pub(super) async fn redirect(&self, refusal: &Error) -> Result<Redirect> {
        let info = |key| refusal.server_error()?.info.expose().get(key);
        let text = |key| info(key)?.as_str().filter(|text| !text.is_empty());
        let servers = info("servers").and_then(|servers| from_json(&servers.to_string()).ok());
        if let Some(addresses) = servers.and_then(|servers: Vec<_>| nodes::destination(&servers)) {
            return Ok(Redirect::Migrated(Migration {
                addresses,
                ca_cert: text("ca-cert").unwrap_or_default().to_owned(),
                controller: text("controller-tag").and_then(|tag| tag.parse().ok()),
                alias: text("controller-alias").map(str::to_owned),
            }));
        }
        let info = self.admin::<Admin>().redirect_info().await?;
        Ok(Redirect::Hosted {
            addresses: nodes::destination(&info.servers)
                .ok_or_else(|| errors::protocol("the login was redirected to no address"))?,
            ca_cert: info.ca_cert.into(),
        })
    }
}
