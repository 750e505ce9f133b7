//! Connection details from where Juju's own tools keep them.
//!
//! | Source | Read by |
//! |---|---|
//! | the CLI's files | [`Store`] |
//! | the Terraform provider's variables | [`Config::from_env`] |
//! | an agent's `agent.conf` | [`Config::from_agent_conf`] |
//!
//! A fault in any of them is a [`StoreError`], which names the file and the entry and never quotes a secret.

mod account;
mod agent;
mod controller;
mod cookies;
mod error;
mod file;
mod models;
mod origin;
mod terraform;
mod variables;
mod write;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use self::account::Account;
pub use self::error::StoreError;
use self::file::{Document, Entry};
use self::models::Reference;
use self::origin::StoredController;
use self::variables::Variables;
pub use self::write::Logout;
#[cfg(feature = "register")]
pub use self::write::Register;
use crate::Result;
use crate::connection::{Config, Credentials};
use crate::error::some_of;
use crate::names::ModelName;

const JUJU_MODEL: &str = "JUJU_MODEL";
const JUJU_CONTROLLER: &str = "JUJU_CONTROLLER";
const SERVICE_ACCOUNT: [&str; 2] = ["JUJU_CLIENT_ID", "JUJU_CLIENT_SECRET"];

/// The files in which the `juju` CLI keeps its controllers, accounts, models and cookies.
///
/// Each method reads the files again and returns a [`Config`], which reads the account again before
/// every login. So a long-lived connection picks up a later `juju login`.
///
/// ```no_run
/// use juju_api::{Connection, Store};
///
/// # async fn run() -> juju_api::Result<()> {
/// let config = Store::from_env()?.model("dev:admin/shop")?;
/// let connection = Connection::connect(config).await?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
    home: Option<PathBuf>,
    model_variable: Option<String>,
    controller_variable: Option<String>,
    service_account: Option<Credentials>,
}

impl Store {
    /// Returns the store that `juju` would use in this process's environment.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if there is no home
    /// directory or a variable is not UTF-8.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Store;
    /// # fn example() -> juju_api::Result<()> {
    /// println!("{}", Store::from_env()?.directory().display());
    /// # Ok(()) }
    /// ```
    pub fn from_env() -> Result<Self> {
        Self::from_vars(std::env::vars_os())
    }

    /// Returns the store that `juju` would use with these variables as its whole environment.
    ///
    /// Those that count are `JUJU_DATA`, `XDG_DATA_HOME` and `HOME` (on Windows, `APPDATA`),
    /// `JUJU_MODEL` and `JUJU_CONTROLLER`, and for JAAS `JUJU_CLIENT_ID` and `JUJU_CLIENT_SECRET`.
    ///
    /// # Errors
    ///
    /// Fails as [`from_env`](Self::from_env) does.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Store;
    /// # fn example() -> juju_api::Result<()> {
    /// let store = Store::from_vars([("JUJU_DATA", "/srv/juju"), ("JUJU_MODEL", "shop")])?;
    /// # Ok(()) }
    /// ```
    pub fn from_vars(variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>) -> Result<Self> {
        let variables = Variables::new(variables);
        let [id, secret] = SERVICE_ACCOUNT.map(|name| variables.text(name));
        Ok(Self {
            directory: variables.store_directory()?,
            home: variables.path(if cfg!(windows) { "USERPROFILE" } else { "HOME" }),
            model_variable: variables.text(JUJU_MODEL)?,
            controller_variable: variables.text(JUJU_CONTROLLER)?,
            service_account: id?.zip(secret?).map(|(id, secret)| Credentials::client_credentials(id, secret)),
        })
    }

    /// The store in this directory, whatever the environment says.
    pub fn at(directory: impl Into<PathBuf>) -> Self {
        Self {
            directory: directory.into(),
            home: None,
            model_variable: None,
            controller_variable: None,
            service_account: None,
        }
    }

    /// Returns the directory that holds `controllers.yaml`.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Returns the names of the store's controllers, sorted.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if `controllers.yaml`
    /// cannot be read.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// println!("{}", store.controller_names()?.join(", "));
    /// # Ok(()) }
    /// ```
    pub fn controller_names(&self) -> Result<Vec<String>> {
        let controllers = self.read("controllers.yaml")?;
        let names = controllers.root().get("controllers")?.keys()?;
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    /// Returns the configuration for the controller that `juju models` would use.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if no controller is
    /// current or its entry is damaged.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Controller;
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// let controller = Controller::connect(store.current_controller()?).await?;
    /// # Ok(()) }
    /// ```
    pub fn current_controller(&self) -> Result<Config> {
        Ok(self.open_controller(None)?.0)
    }

    /// Returns the configuration for the controller with this name.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if the store has no
    /// such controller or its entry is damaged.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Controller;
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// let controller = Controller::connect(store.controller("production")?).await?;
    /// # Ok(()) }
    /// ```
    pub fn controller(&self, name: impl AsRef<str>) -> Result<Config> {
        let name = name.as_ref();
        Ok(self.open_controller(Some(name.strip_suffix(':').unwrap_or(name)))?.0)
    }

    /// Returns the configuration for the model that `juju status` would use.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if no controller or no
    /// model is current.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Model;
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// let model = Model::connect(store.current_model()?).await?;
    /// # Ok(()) }
    /// ```
    pub fn current_model(&self) -> Result<Config> {
        self.model("")
    }

    /// Returns the configuration for the model that `juju status -m REFERENCE` would use: `[controller:][owner/]model`.
    ///
    /// The model may also be a UUID, or its first six characters or more. One that the store has
    /// not cached is looked up on the controller when connecting.
    ///
    /// # Errors
    ///
    /// Fails with [`InvalidConfig`](crate::ErrorKind::InvalidConfig), holding a [`StoreError`], if the controller is
    /// unknown. A malformed reference is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Model;
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// let model = Model::connect(store.model("production:admin/shop")?).await?;
    /// # Ok(()) }
    /// ```
    pub fn model(&self, reference: impl AsRef<str>) -> Result<Config> {
        let reference = reference.as_ref();
        let Reference { controller, model } = match reference {
            "" => Reference { controller: None, ..self.reference_in_environment()? },
            given => Reference::parse(given)?,
        };
        let (config, account) = self.open_controller(controller.as_deref())?;
        let models = self.read("models.yaml")?;
        let cache = models.root().get("controllers")?.get(&account.controller)?;
        let model = model.map_or_else(|| current_model_in(&cache), Ok)?;
        let user = if model.needs_owner() { account.user()? } else { None };
        Ok(match model.find_cached(&cache, user.as_ref())? {
            Some(tag) if model.as_tag().is_some() => config.model_uuid(tag.id()),
            Some(tag) => config.cached_model(tag, model),
            None => config.model(model.to_string()),
        })
    }

    fn read(&self, name: &str) -> Result<Document, StoreError> {
        Document::read(self.directory.join(name))
    }

    fn open_controller(&self, given: Option<&str>) -> Result<(Config, Account), StoreError> {
        let document = self.read("controllers.yaml")?;
        let all = document.root().get("controllers")?;
        let known = all.keys()?;
        if known.is_empty() {
            let state = if document.exists() { "no controller is registered" } else { "no such file" };
            return Err(document
                .root()
                .error(format!("{state}; run `juju bootstrap` or `juju register`, or point JUJU_DATA at the store")));
        }
        let (name, origin) = match given {
            Some(name) => (name.to_owned(), ""),
            None => self.current_controller_name(&document)?,
        };
        if !known.contains(&name.as_str()) {
            return Err(all
                .get(&name)?
                .error(format!("no such controller{origin}; the store has: {}", some_of(&known))));
        }
        let (config, account) = controller::read(&self.directory, &name, &all.get(&name)?)?;
        let config = config.with_origin(StoredController { store: self.clone(), name });
        Ok(match self.service_account.clone().filter(|_| account.uses_oidc) {
            Some(credentials) => (config.credentials(credentials), account),
            None => (config, account),
        })
    }

    /// Returns the name, and where it came from as a phrase for errors.
    fn current_controller_name(&self, document: &Document) -> Result<(String, &'static str), StoreError> {
        let in_model = self.model_variable.as_deref().and_then(|text| Reference::split(text).0);
        match (in_model, self.controller_variable.as_deref()) {
            (Some(one), Some(other)) if one != other => Err(StoreError::new(format!(
                "{JUJU_MODEL} names the controller {one:?} and {JUJU_CONTROLLER} names {other:?}; unset one"
            ))),
            (Some(name), _) => Ok((name.to_owned(), " (named by JUJU_MODEL)")),
            (None, Some(name)) => Ok((name.to_owned(), " (named by JUJU_CONTROLLER)")),
            (None, None) => {
                let current = document.root().get("current-controller")?;
                let name = current
                    .text()?
                    .ok_or_else(|| current.error("no controller is current; name one, or run `juju switch`"))?;
                Ok((name.to_owned(), " (named by current-controller)"))
            }
        }
    }

    fn reference_in_environment(&self) -> Result<Reference, StoreError> {
        Reference::parse(self.model_variable.as_deref().unwrap_or_default())
            .map_err(|error| StoreError::new(error).at(JUJU_MODEL))
    }
}

fn current_model_in(cache: &Entry<'_>) -> Result<ModelName, StoreError> {
    let current = cache.get("current-model")?;
    if current.text()?.is_none() {
        return Err(current.error("no model is current; name one, or run `juju switch`"));
    }
    current.parse(ModelName::parse)
}
