//! The `agent.conf` in which one of Juju's agents keeps its own connection details.

use std::path::{Path, PathBuf};

use super::file::{Document, Entry};
use super::{StoreError, controller};
use crate::Result;
use crate::connection::{Config, Credentials};
use crate::tags::{ModelTag, Tag};

impl Config {
    /// Logs in to an agent's model as that agent, with the details in its `agent.conf`,
    /// such as `/var/lib/juju/agents/machine-0/agent.conf`.
    ///
    /// Agents change their passwords, so the file is read again before every login.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if the file cannot be
    /// read or lacks an entry.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Config;
    /// # fn example() -> juju_api::Result<()> {
    /// let config = Config::from_agent_conf("/var/lib/juju/agents/machine-0/agent.conf")?;
    /// # Ok(()) }
    /// ```
    pub fn from_agent_conf(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let document = read(&path)?;
        let root = document.root();
        credentials(&root)?;
        let config = Self::new(controller::addresses(&root.get("apiaddresses")?)?)
            .ca_cert(root.get("cacert")?.required_text()?)
            .model_uuid(root.get("model")?.parse(str::parse::<ModelTag>)?.id());
        Ok(config.credentials_with(move || {
            let path = path.clone();
            crate::text_file::off_thread(move || Ok(credentials(&read(&path)?.root())?))
        }))
    }
}

fn read(path: &Path) -> Result<Document, StoreError> {
    let document = Document::read(path.to_owned())?;
    if document.exists() { Ok(document) } else { Err(document.root().error("no such file")) }
}

fn credentials(root: &Entry<'_>) -> Result<Credentials, StoreError> {
    let tag = root.get("tag")?.parse(str::parse::<Tag>)?;
    let current = root.get("apipassword")?;
    let credentials = match (current.text()?, root.get("oldpassword")?.text()?) {
        (Some(password), Some(old)) => Credentials::agent(tag, password).with_old_password(old),
        (Some(password), None) | (None, Some(password)) => Credentials::agent(tag, password),
        (None, None) => return Err(current.error("this is missing, and so is `oldpassword`")),
    };
    Ok(credentials.with_nonce(root.get("nonce")?.text()?.unwrap_or_default()))
}
