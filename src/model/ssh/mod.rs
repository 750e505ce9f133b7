//! Commands and copies on a unit, a machine or a container. This needs the feature `ssh`.
//!
//! A host is trusted only if it has a key that its agent reported to the controller. There is no way to skip that
//! check.
//!
//! ```no_run
//! use juju_api::model::ssh::Ssh;
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let session = model.unit("db/leader")?.ssh(Ssh::new()).await?;
//! session.upload("seed.sql", "/tmp/seed.sql").await?;
//! println!("{}", session.run(["wc", "-l", "/tmp/seed.sql"]).await?.stdout());
//! # Ok(()) }
//! ```

mod channel;
mod command;
mod copy;
mod dial;
mod keys;
mod pod;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use self::command::{Command, Output};
use self::dial::Link;
use self::pod::Pod;
use super::{Machine, Model, Unit};
use crate::Result;
use crate::error::invalid;
use crate::tags::Tag;
use crate::types::{ModelType, Secret, Text};

/// The options of [`Unit::ssh`] and [`Machine::ssh`]. `Debug` shows no key.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ssh {
    identity: Identity,
    user: String,
    as_root: bool,
    via_controller: bool,
    container: Option<String>,
    timeout: Duration,
}

#[derive(Clone, Debug)]
enum Identity {
    Usual,
    File(PathBuf),
    Key(Secret<Text>),
    Temporary,
}

impl Default for Ssh {
    fn default() -> Self {
        Self::new()
    }
}

impl Ssh {
    /// Logs in as `ubuntu`, with the CLI's own key or `~/.ssh/id_ed25519` or `~/.ssh/id_rsa`.
    pub fn new() -> Self {
        let timeout = Duration::from_secs(120);
        Self {
            identity: Identity::Usual,
            user: "ubuntu".to_owned(),
            as_root: false,
            via_controller: false,
            container: None,
            timeout,
        }
    }

    /// Logs in with the private key in this file, which is Ed25519 or RSA and has no passphrase.
    pub fn key_file(self, path: impl Into<PathBuf>) -> Self {
        Self { identity: Identity::File(path.into()), ..self }
    }

    /// Logs in with this private key, given as the content of its file.
    pub fn key(self, key: impl Into<Secret<Text>>) -> Self {
        Self { identity: Identity::Key(key.into()), ..self }
    }

    /// Logs in with a new key that exists only in memory. It is [added](Model::add_ssh_key) to the model for the login,
    /// and removed straight after. This suits a test's model, which may have none of your keys.
    pub fn temporary_key(self) -> Self {
        Self { identity: Identity::Temporary, ..self }
    }

    /// Logs in as another user than `ubuntu`.
    pub fn user(self, user: impl Into<String>) -> Self {
        Self { user: user.into(), ..self }
    }

    /// Runs every command and copy through `sudo`.
    pub fn as_root(self) -> Self {
        Self { as_root: true, ..self }
    }

    /// Goes through the controller's machine, as a model whose `proxy-ssh` is set always does.
    ///
    /// That is a login too, with the same key, so it needs `admin` access to the controller's own model.
    pub fn via_controller(self) -> Self {
        Self { via_controller: true, ..self }
    }

    /// On Kubernetes, chooses one of the pod's containers. The default is `charm`.
    ///
    /// A container is reached through its cluster, so it needs no key, and commands run as its own user.
    pub fn container(self, name: impl Into<String>) -> Self {
        Self { container: Some(name.into()), ..self }
    }

    /// Sets how long a login may take, with the wait for a new machine's host keys. The default is two minutes.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}

/// A login to one host, which can run many commands at once. It ends when the last clone is dropped.
#[derive(Clone)]
pub struct Session {
    route: Arc<Route>,
    /// The unit's name or the machine's id.
    host: String,
    as_root: bool,
}

enum Route {
    Ssh(Link),
    Pod(Pod),
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("host", &self.host).finish_non_exhaustive()
    }
}

impl Unit {
    /// Logs in to the unit's machine, or on Kubernetes to a [container](Ssh::container) of its pod.
    ///
    /// # Errors
    ///
    /// A host with another key than the controller knows is [`Certificate`](crate::ErrorKind::Certificate), one with no
    /// route is [`Unreachable`](crate::ErrorKind::Unreachable), and one that accepts none of the keys is
    /// [unauthorized](crate::Error::is_unauthorized). So is a user without `admin` access to the model. A container
    /// is not reached until the first command.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::ssh::Ssh;
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// unit.ssh(Ssh::new().temporary_key()).await?.run(["uptime"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn ssh(&self, options: Ssh) -> Result<Session> {
        let tag = self.tag().await?;
        if self.model().model_type().await? != ModelType::Caas {
            return open(self.model(), tag.into(), options).await;
        }
        let pod = Pod::find(&self.model().unit(tag.id())?, options).await.map_err(|error| error.context(tag.id()))?;
        Ok(Session { route: Arc::new(Route::Pod(pod)), host: tag.id(), as_root: false })
    }
}

impl Machine {
    /// Logs in to the machine.
    ///
    /// # Errors
    ///
    /// Fails as [`Unit::ssh`] does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::ssh::Ssh;
    /// # async fn example(machine: juju_api::Machine) -> juju_api::Result<()> {
    /// machine.ssh(Ssh::new().as_root()).await?.download("/var/log/syslog", "syslog").await?;
    /// # Ok(()) }
    /// ```
    pub async fn ssh(&self, options: Ssh) -> Result<Session> {
        open(self.model(), self.tag().into(), options).await
    }
}

async fn open(model: &Model, host: Tag, options: Ssh) -> Result<Session> {
    if options.container.is_some() {
        return Err(invalid("only a unit on Kubernetes has a `container`; for one of LXD, use its machine's id"));
    }
    let link = Box::pin(dial::connect(model, &host, &options)).await;
    let link = link.map_err(|error| error.context(format_args!("SSH to {}", host.id())))?;
    Ok(Session { route: Arc::new(Route::Ssh(link)), host: host.id(), as_root: options.as_root })
}
