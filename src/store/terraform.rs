//! The environment variables of Juju's Terraform provider.

use std::ffi::OsString;

use super::variables::Variables;
use super::{SERVICE_ACCOUNT, StoreError};
use crate::Result;
use crate::connection::{Config, Credentials};
use crate::tags::UserTag;

const ADDRESSES: &str = "JUJU_CONTROLLER_ADDRESSES";
const USER: [&str; 2] = ["JUJU_USERNAME", "JUJU_PASSWORD"];

impl Config {
    /// Returns the configuration that this process's environment gives to Juju's Terraform provider.
    ///
    /// It takes `JUJU_CONTROLLER_ADDRESSES` (separated by commas), `JUJU_CA_CERT` (PEM text, unless
    /// the certificate is publicly signed), and either `JUJU_USERNAME` and `JUJU_PASSWORD` or
    /// `JUJU_CLIENT_ID` and `JUJU_CLIENT_SECRET`. It reads no file; for the CLI's, see
    /// [`Store`](crate::Store).
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if a variable is
    /// missing or malformed, or if both kinds of credentials are set.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Config, Controller};
    /// # async fn example() -> juju_api::Result<()> {
    /// let controller = Controller::connect(Config::from_env()?).await?;
    /// # Ok(()) }
    /// ```
    pub fn from_env() -> Result<Self> {
        Self::from_vars(std::env::vars_os())
    }

    /// As [`from_env`](Self::from_env), with these variables as the whole environment.
    ///
    /// # Errors
    ///
    /// Fails as [`from_env`](Self::from_env) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Config;
    /// # fn example() -> juju_api::Result<()> {
    /// let config = Config::from_vars([
    ///     ("JUJU_CONTROLLER_ADDRESSES", "192.0.2.5:17070"),
    ///     ("JUJU_USERNAME", "admin"),
    ///     ("JUJU_PASSWORD", "hunter2"),
    /// ])?;
    /// # Ok(()) }
    /// ```
    pub fn from_vars(variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>) -> Result<Self> {
        let variables = Variables::new(variables);
        Ok(Self::new(addresses(&variables)?).ca_cert(ca_cert(&variables)?).credentials(credentials(&variables)?))
    }
}

fn addresses(variables: &Variables) -> Result<Vec<String>, StoreError> {
    let list = variables.text(ADDRESSES)?.unwrap_or_default();
    let addresses = list.split(',').map(str::trim).filter(|address| !address.is_empty());
    let addresses: Vec<_> = addresses.map(str::to_owned).collect();
    if addresses.is_empty() {
        let cause = "not set; give the controller's `host:port` addresses, separated by commas";
        return Err(StoreError::new(cause).at(ADDRESSES));
    }
    Ok(addresses)
}

fn ca_cert(variables: &Variables) -> Result<String, StoreError> {
    const NAME: &str = "JUJU_CA_CERT";
    match variables.text(NAME)? {
        Some(text) if !text.contains("-----BEGIN CERTIFICATE-----") => {
            Err(StoreError::new("this must be the certificate's PEM text, not a path or base64").at(NAME))
        }
        // CI systems and `.env` files often hold line breaks as `\n`; PEM has no backslash of its own.
        text => Ok(text.unwrap_or_default().replace("\\n", "\n")),
    }
}

fn credentials(variables: &Variables) -> Result<Credentials, StoreError> {
    let either = || format!("set either {} or {}", USER.join(" and "), SERVICE_ACCOUNT.join(" and "));
    match (pair(variables, USER)?, pair(variables, SERVICE_ACCOUNT)?) {
        (Some((name, password)), None) => {
            let user = UserTag::new(name).map_err(|error| StoreError::new(error).at(USER[0]))?;
            Ok(Credentials::password(user.id(), password))
        }
        (None, Some((id, secret))) => Ok(Credentials::client_credentials(id, secret)),
        (Some(_), Some(_)) => Err(StoreError::new(format!("{}, not both", either()))),
        (None, None) => Err(StoreError::new(either())),
    }
}

fn pair(variables: &Variables, [first, second]: [&str; 2]) -> Result<Option<(String, String)>, StoreError> {
    let lone = |set, unset| Err(StoreError::new(format!("not set, though {set} is")).at(unset));
    match (variables.text(first)?, variables.text(second)?) {
        (Some(_), None) => lone(first, second),
        (None, Some(_)) => lone(second, first),
        (name, secret) => Ok(name.zip(secret)),
    }
}
