//! Changes to the CLI's store: its controllers, its cached models, and which of them are current.

mod files;
mod login;
#[cfg(feature = "register")]
mod register;
#[cfg(feature = "register")]
mod token;

use self::files::Files;
pub use self::login::Logout;
#[cfg(feature = "register")]
pub use self::register::Register;
use super::Store;
use super::models::Reference;
use crate::Result;
use crate::connection::Connection;
use crate::error::{invalid, not_found, precondition, some_of};
use crate::names::owner_of;
use crate::retry::retry_listing;
use crate::text_file::off_thread;
use crate::types::ErrorCode;
use crate::yaml::Tree;

const CONTROLLERS: &str = "controllers";
const CURRENT_CONTROLLER: &str = "current-controller";
const CURRENT_MODEL: &str = "current-model";

/// Writing. Each of these takes the CLI's own lock, and replaces a file in one step. Keys that this crate does not know
/// are kept, and so are the files' modes. Nothing else in this crate writes to the store.
impl Store {
    /// Makes a controller or a model current, as `juju switch` does. The reference is `controller:` or
    /// `[controller:][owner/]model`.
    ///
    /// A model that the store has not cached is looked up on the controller.
    ///
    /// # Errors
    ///
    /// An unknown controller is [`InvalidConfig`](crate::ErrorKind::InvalidConfig), and an unknown model is
    /// [not found](crate::Error::is_not_found). If `JUJU_MODEL` or `JUJU_CONTROLLER` would override the choice, this is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// store.switch("production:shop").await?;
    /// # Ok(()) }
    /// ```
    pub async fn switch(&self, reference: impl AsRef<str>) -> Result<()> {
        let reference = reference.as_ref();
        let Reference { controller, model } = Reference::parse(reference)?;
        if controller.is_none() && model.is_none() {
            return Err(invalid("name a model, or a controller with a colon after it"));
        }
        if self.model_variable.is_some() || self.controller_variable.is_some() {
            return Err(invalid("JUJU_MODEL or JUJU_CONTROLLER is set, and would override the switch; unset it"));
        }
        let name = self.open_controller(controller.as_deref())?.1.controller;
        let uuid = match model {
            Some(model) => {
                let connection = Connection::connect(self.controller(&name)?).await?;
                let tag = connection.find_model(&model).await?;
                self.cache_models(&name, &connection).await?;
                Some(tag.id().to_owned())
            }
            None => None,
        };
        self.edit(move |files| {
            files.check_has(&name)?;
            if let Some(uuid) = uuid {
                let has_uuid =
                    |key: &String| files.models.text(&[CONTROLLERS, &name, "models", key, "uuid"]) == Some(&uuid);
                let key = files.models.keys(&[CONTROLLERS, &name, "models"]).into_iter().find(has_uuid);
                let key = key.ok_or_else(|| not_found("the model is not found any more"))?;
                files.models.set(&[CONTROLLERS, &name, CURRENT_MODEL], &*key);
            }
            files.controllers.set(&[CURRENT_CONTROLLER], &*name);
            Ok(())
        })
        .await
    }

    /// Makes the store's list of a controller's models match the controller's own, as after `juju add-model` or `juju
    /// destroy-model`. If the current model is gone, none is current.
    ///
    /// # Errors
    ///
    /// Fails as [`controller`](Self::controller) and [`Connection::connect`] do, or with
    /// [`InvalidConfig`](crate::ErrorKind::InvalidConfig) if the store cannot be written.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store, controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.add_model("shop").await?;
    /// store.sync_models("production").await?;
    /// # Ok(()) }
    /// ```
    pub async fn sync_models(&self, controller: impl AsRef<str>) -> Result<()> {
        let (config, account) = self.open_controller(Some(controller.as_ref()))?;
        self.cache_models(&account.controller, &Connection::connect(config).await?).await
    }

    /// Adds the controller that this connection is to, under a name. To use it, [`login`](Self::login).
    ///
    /// A proxy or a Kubernetes tunnel that the connection goes through is not stored.
    ///
    /// # Errors
    ///
    /// A name that is taken, or a controller that the store has under another name,
    /// [already exists](crate::Error::is_already_exists).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store, controller: juju_api::Controller) -> juju_api::Result<()> {
    /// store.add_controller("production", controller.connection()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_controller(&self, name: impl AsRef<str>, connection: &Connection) -> Result<()> {
        let name = checked_name(name.as_ref())?;
        let uuid = connection.controller_tag().ok_or_else(|| invalid("the controller did not say which it is"))?;
        let target = connection.target();
        let mut entry = controller_entry(uuid.id(), &target.addresses, target.ca_cert.as_deref().unwrap_or_default());
        if let Some(hostname) = &target.public_hostname {
            entry.set(&["public-hostname"], &**hostname);
        }
        self.edit(move |files| files.add_controller(&name, entry)).await
    }

    /// Forgets a controller with its account, models and cookies. The controller itself is not touched.
    ///
    /// # Errors
    ///
    /// A name that the store does not have is [not found](crate::Error::is_not_found). If the store holds the account's
    /// password, this is [`InvalidInput`](crate::ErrorKind::InvalidInput) unless the options say
    /// [`force`](Logout::force).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(store: juju_api::Store) -> juju_api::Result<()> {
    /// store.unregister("staging").await?;
    /// # Ok(()) }
    /// ```
    pub async fn unregister(&self, options: impl Into<Logout>) -> Result<()> {
        let options = options.into();
        let jar = self.jar_path(&options.controller);
        self.edit(move |files| {
            options.remove_account(files, &jar)?;
            let name = &*options.controller;
            for tree in [&mut files.controllers, &mut files.models, &mut files.bootstrap] {
                tree.remove(&[CONTROLLERS, name]);
            }
            for key in [CURRENT_CONTROLLER, "previous-controller"] {
                if files.controllers.text(&[key]) == Some(name) {
                    files.controllers.remove(&[key]);
                }
            }
            Ok(())
        })
        .await
    }

    async fn cache_models(&self, controller: &str, connection: &Connection) -> Result<()> {
        let user = connection.user().ok_or_else(|| invalid("only a user has models, and an agent is logged in"))?;
        let manager = connection.model_manager()?;
        let listed = retry_listing(|| manager.list_models(user.clone())).await?;
        let name = controller.to_owned();
        self.edit(move |files| {
            files.check_has(&name)?;
            let (cache, before) = ([CONTROLLERS, &name, "models"], files.models.clone());
            files.models.remove(&cache);
            for model in listed.iter().map(|listed| &listed.model) {
                let key = format!("{}/{}", owner_of(&model.qualifier, &model.owner_tag), model.name);
                let path = [CONTROLLERS, &name, "models", &key];
                let mut entry = before.get(&path).cloned().unwrap_or_default();
                entry.set(&["uuid"], &*model.uuid);
                entry.set(&["type"], model.r#type.as_str());
                files.models.set(&path, entry);
            }
            let current = before.text(&[CONTROLLERS, &name, CURRENT_MODEL]).unwrap_or_default();
            if files.models.keys(&cache).iter().all(|key| key != current) {
                files.models.remove(&[CONTROLLERS, &name, CURRENT_MODEL]);
            }
            Ok(())
        })
        .await
    }

    async fn edit<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Files) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let directory = self.directory.clone();
        off_thread(move || files::edit(&directory, change)).await
    }
}

impl Files {
    fn check_has(&self, name: &str) -> Result<()> {
        let known = self.controllers.keys(&[CONTROLLERS]);
        if known.iter().any(|known| known == name) {
            return Ok(());
        }
        Err(not_found(format!("controller {name:?} not found; the store has: {}", some_of(&known))))
    }

    fn check_is_new(&self, name: &str, uuid: Option<&str>) -> Result<()> {
        let is_same = |known: &String| {
            known == name || (uuid.is_some() && self.controllers.text(&[CONTROLLERS, known, "uuid"]) == uuid)
        };
        match self.controllers.keys(&[CONTROLLERS]).into_iter().find(is_same) {
            Some(known) => {
                let message = format!("the store already has that name or that controller, as {known:?}");
                Err(precondition(ErrorCode::AlreadyExists, message))
            }
            None => Ok(()),
        }
    }

    fn add_controller(&mut self, name: &str, entry: Tree) -> Result<()> {
        self.check_is_new(name, entry.text(&["uuid"]))?;
        self.controllers.set(&[CONTROLLERS, name], entry);
        if self.controllers.text(&[CURRENT_CONTROLLER]).is_none() {
            self.controllers.set(&[CURRENT_CONTROLLER], name);
        }
        Ok(())
    }
}

fn controller_entry(uuid: &str, addresses: &[String], ca_cert: &str) -> Tree {
    let mut entry = Tree::default();
    entry.set(&["uuid"], uuid);
    entry.set(&["api-endpoints"], Tree::List(addresses.iter().map(|address| address.as_str().into()).collect()));
    entry.set(&["ca-cert"], ca_cert);
    entry
}

/// The name becomes that of the cookie jar's file, and comes before the colon of a reference.
fn checked_name(name: &str) -> Result<String> {
    let is_plain = name.chars().all(|each| each.is_alphanumeric() || "-_.".contains(each));
    if !is_plain || !name.starts_with(char::is_alphanumeric) {
        return Err(invalid(format!("{name:?} cannot name a controller; use letters, digits and hyphens")));
    }
    Ok(name.to_owned())
}
