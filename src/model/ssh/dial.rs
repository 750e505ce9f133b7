//! Reaches a host, checks its key and logs in.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use juju_api_transport::rt::timeout;
use russh::client::{self, Handle};
use russh::keys::{Algorithm, HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKey, PublicKeyOrCertificate};
use tokio::net::TcpStream;

use super::keys::{self, Lease};
use super::{Identity, Ssh};
use crate::error::{not_found, some_of};
use crate::model::Model;
use crate::names::ModelName;
use crate::retry::{Backoff, Poll, poll};
use crate::tags::{MachineTag, Tag};
use crate::types::{ErrorCode, Status, Text};
use crate::{Error, ErrorKind, Result};

const PORT: u16 = 22;
const KEEPALIVE: Duration = Duration::from_secs(15);

pub(super) struct Link {
    pub handle: Handle<KnownHost>,
    /// Carries `handle`, so it must live as long.
    _jump: Option<Handle<KnownHost>>,
}

/// The keys that a host's agent has reported.
#[derive(Clone)]
pub(super) struct KnownHost(Vec<PublicKey>);

impl client::Handler for KnownHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, presented: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        let PublicKeyOrCertificate::PublicKey { key, .. } = presented else { return Ok(false) };
        Ok(self.0.iter().any(|known| known.key_data() == key.key_data()))
    }
}

impl KnownHost {
    /// Asks only for the kinds of key that are known, since the host may have others too.
    fn config(&self) -> Arc<client::Config> {
        let mut config = client::Config::default();
        config.keepalive_interval = Some(KEEPALIVE);
        config.preferred.key.to_mut().retain(|offered| {
            let is_rsa = matches!(offered, Algorithm::Rsa { hash: Some(_) });
            self.0.iter().any(|key| if key.algorithm().is_rsa() { is_rsa } else { key.algorithm() == *offered })
        });
        Arc::new(config)
    }
}

pub(super) async fn connect(model: &Model, host: &Tag, options: &Ssh) -> Result<Link> {
    let keys = keys::load(&options.identity).await?;
    if model.lacks(host).await {
        return Err(not_found(format!("{} not found", host.kind())));
    }
    let jump = if options.via_controller || model.connection.ssh_client()?.proxy().await? {
        let login = async {
            let (own, machine) = controller_machine(model).await?;
            log_in(&own, &machine, &options.clone().user("ubuntu"), &keys, None).await
        };
        Some(login.await.map_err(|error| error.context("through the controller"))?)
    } else {
        None
    };
    Ok(Link { handle: log_in(model, host, options, &keys, jump.as_ref()).await?, _jump: jump })
}

/// Returns the controller's own model, and one of its machines that is up.
async fn controller_machine(model: &Model) -> Result<(Model, Tag)> {
    let controller = model.connection.open_controller().await?;
    let tag = controller.find_model(&ModelName::parse("admin/controller")?).await?;
    let own = Model::new(controller.open_model(&tag).await?)?;
    let status = own.status_without_storage().await?;
    let mut machines = status.machines.iter().filter(|(_, machine)| machine.agent_status.status == Status::Started);
    let node = machines.find(|(_, machine)| machine.jobs.iter().any(|job| job == "JobManageModel"));
    let (id, _) = node.ok_or_else(|| not_found("no machine of the controller is found running"))?;
    Ok((own, MachineTag::new(id)?.into()))
}

async fn log_in(
    model: &Model,
    host: &Tag,
    options: &Ssh,
    keys: &[Arc<PrivateKey>],
    jump: Option<&Handle<KnownHost>>,
) -> Result<Handle<KnownHost>> {
    let temporary = keys.first().filter(|_| matches!(options.identity, Identity::Temporary));
    let lease = temporary.map(|key| Lease::new(model, key)).transpose()?;
    let awaited = "the controller has not answered".to_owned();
    let mut login = Login { model, host, user: &options.user, keys, jump, lease, awaited };
    let outcome = timeout(options.timeout, poll(model.connection(), &mut login)).await;
    if let Some(lease) = login.lease {
        lease.end().await;
    }
    let late = |_| Error::msg(ErrorKind::Timeout, format!("no login after {:?}: {}", options.timeout, login.awaited));
    outcome.map_err(late)??
}

/// Repeats a login for as long as it lacks something that the host's agent will provide.
struct Login<'a> {
    model: &'a Model,
    host: &'a Tag,
    user: &'a str,
    keys: &'a [Arc<PrivateKey>],
    jump: Option<&'a Handle<KnownHost>>,
    lease: Option<Lease>,
    awaited: String,
}

impl Poll for Login<'_> {
    /// Its error is the host's, which is final. The controller's errors may pass.
    type Output = Result<Handle<KnownHost>>;

    async fn read(&mut self) -> Result<Option<Self::Output>> {
        if let Some(lease) = &self.lease {
            match lease.ensure().await {
                Err(error) if !error.is_transient() => return Ok(Some(Err(error))),
                outcome => outcome?,
            }
        }
        let Some((addresses, known)) = self.look_up().await? else {
            "its agent has reported no address or no host key".clone_into(&mut self.awaited);
            return Ok(None);
        };
        "it does not answer".clone_into(&mut self.awaited);
        let attempt = async { self.authenticate(self.reach(&addresses, &known).await?).await };
        Ok(match attempt.await {
            Err(error) if error.is_unauthorized() && self.lease.is_some() => {
                "its agent has not installed the temporary key".clone_into(&mut self.awaited);
                None
            }
            outcome => Some(outcome),
        })
    }

    fn failed(&mut self, error: Error) {
        self.awaited = error.to_string();
    }

    /// sshd may ban a client that fails many logins in a short time.
    fn pause(&mut self, _: u32) -> Duration {
        Backoff::POLL.longest
    }
}

impl Login<'_> {
    async fn look_up(&self) -> Result<Option<(Vec<Text>, KnownHost)>> {
        let facade = self.model.connection.ssh_client()?;
        let found = tokio::try_join!(facade.all_addresses([self.host]).one(), facade.public_keys([self.host]).one());
        let (mut addresses, keys) = match found {
            Err(error) if error.is_not_found() || error.code() == Some(&ErrorCode::NotAssigned) => return Ok(None),
            found => found?,
        };
        // These would lead to the client's own machine.
        addresses.retain(|address| match address.parse() {
            Ok(IpAddr::V4(ip)) => !ip.is_loopback() && !ip.is_link_local(),
            Ok(IpAddr::V6(ip)) => !ip.is_loopback() && !ip.is_unicast_link_local(),
            Err(_) => address != "localhost",
        });
        let keys: Vec<_> = keys.iter().flat_map(|key| PublicKey::from_openssh(key.trim())).collect();
        Ok((!addresses.is_empty() && !keys.is_empty()).then_some((addresses, KnownHost(keys))))
    }

    /// Dials every address at once. A private one may lead to some other host, which its key gives away.
    async fn reach(&self, addresses: &[Text], known: &KnownHost) -> Result<Handle<KnownHost>> {
        let limit = self.model.connection.target().dial_timeout;
        let mut attempts = FuturesUnordered::new();
        for address in addresses {
            attempts.push(async move { (address, timeout(limit, self.handshake(address, known.clone())).await) });
        }
        let (mut reasons, mut is_impostor) = (Vec::new(), false);
        while let Some((address, outcome)) = attempts.next().await {
            let reason = match outcome {
                Ok(Ok(handle)) => return Ok(handle),
                Ok(Err(russh::Error::UnknownKey)) => {
                    is_impostor = true;
                    "its host key is not one that the controller knows".to_owned()
                }
                Ok(Err(error)) => error.to_string(),
                Err(_) => format!("no answer within {limit:?}"),
            };
            reasons.push(format!("{address}: {reason}"));
        }
        let kind = if is_impostor { ErrorKind::Certificate } else { ErrorKind::Unreachable };
        let advice = if is_impostor || self.jump.is_some() { "" } else { "; without a route, say `via_controller`" };
        Err(Error::msg(kind, format!("{}{advice}", some_of(&reasons))))
    }

    async fn handshake(&self, address: &str, known: KnownHost) -> Result<Handle<KnownHost>, russh::Error> {
        if let Some(jump) = self.jump {
            let channel = jump.channel_open_direct_tcpip(address, PORT.into(), "127.0.0.1", 0).await?;
            return client::connect_stream(known.config(), channel.into_stream(), known).await;
        }
        let stream = TcpStream::connect((address, PORT)).await?;
        stream.set_nodelay(true)?;
        client::connect_stream(known.config(), stream, known).await
    }

    async fn authenticate(&self, mut handle: Handle<KnownHost>) -> Result<Handle<KnownHost>> {
        for key in self.keys {
            let key = PrivateKeyWithHashAlg::new(key.clone(), Some(HashAlg::Sha512));
            let outcome = handle.authenticate_publickey(self.user, key).await;
            if outcome.map_err(|error| Error::new(ErrorKind::Disconnected, error))?.success() {
                return Ok(handle);
            }
        }
        let message = format!("it accepts no key for {}; use `Model::add_ssh_key` or `temporary_key`", self.user);
        Err(Error::msg(ErrorKind::Refused, message).with_code(ErrorCode::Unauthorized))
    }
}
