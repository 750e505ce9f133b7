//! The controller's own users.

use super::Controller;
use crate::Result;
use crate::error::invalid;
use crate::retry::retry_listing;
use crate::tags::UserTag;
use crate::types::{self, EntityPassword, Secret, Text, UserInfo, UserInfoRequest};

/// The options of [`Controller::add_user`]. `Debug` does not show the password.
#[derive(Clone, Debug)]
#[must_use]
pub struct AddUser {
    name: String,
    password: Secret<Text>,
    display_name: String,
}

impl AddUser {
    /// A user who can log in with this password, and do nothing more until [granted](Controller::grant) access.
    pub fn new(name: impl Into<String>, password: impl Into<Secret<Text>>) -> Self {
        Self { name: name.into(), password: password.into(), display_name: String::new() }
    }

    /// Sets the user's full name.
    pub fn display_name(mut self, name: impl Into<String>) -> Self {
        self.display_name = name.into();
        self
    }
}

/// Users.
impl Controller {
    /// Lists the users by name, including disabled ones. Anybody but a superuser sees only themselves, as does
    /// everybody on JAAS.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the controller cannot read one of the users.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for user in controller.users().await? {
    ///     println!("{}", user.username);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn users(&self) -> Result<Vec<UserInfo>> {
        let mut request = UserInfoRequest::default().with_include_disabled(true);
        if self.connection().is_jaas() {
            // JAAS lists nobody, and describes only the caller.
            request = request.with_entities([self.logged_in_user()?]);
        }
        let manager = self.connection().user_manager()?;
        let list = || async { manager.user_info(&request).await?.into_iter().collect() };
        let mut users: Vec<UserInfo> = retry_listing(list).await?;
        users.sort_by(|a, b| a.username.cmp(&b.username));
        Ok(users)
    }

    /// Adds a user.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). Anybody but a superuser is
    /// [unauthorized](crate::Error::is_unauthorized). An external user or an empty password is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddUser;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.add_user(AddUser::new("ann", "correct horse")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_user(&self, options: AddUser) -> Result<()> {
        let user = local_user(&options.name)?;
        let args = types::AddUser::default()
            .with_username(user.id())
            .with_display_name(options.display_name)
            .with_password(checked_password(options.password)?);
        self.connection().user_manager()?.add_user([args]).one().await.map(drop)
    }

    /// Changes a user's password. A connection that logged in with the old one cannot log in again.
    ///
    /// # Errors
    ///
    /// Only the user or a superuser may do this; anybody else is [unauthorized](crate::Error::is_unauthorized). An
    /// empty password is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.set_password("ann", "battery staple").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_password(&self, user: impl AsRef<str>, password: impl Into<Secret<Text>>) -> Result<()> {
        let change = EntityPassword::default()
            .with_tag(local_user(user.as_ref())?)
            .with_password(checked_password(password.into())?);
        self.connection().user_manager()?.set_password([change]).one().await
    }

    /// Stops a user from logging in, and keeps their access for when they are enabled again.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the user does not exist or the caller is no superuser. An
    /// external user is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.disable_user("ann").await?;
    /// # Ok(()) }
    /// ```
    pub async fn disable_user(&self, user: impl AsRef<str>) -> Result<()> {
        let user = local_user(user.as_ref())?;
        self.connection().user_manager()?.disable_user([user]).one().await
    }

    /// Lets a disabled user log in again.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the user does not exist or the caller is no superuser. An
    /// external user is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.enable_user("ann").await?;
    /// # Ok(()) }
    /// ```
    pub async fn enable_user(&self, user: impl AsRef<str>) -> Result<()> {
        let user = local_user(user.as_ref())?;
        self.connection().user_manager()?.enable_user([user]).one().await
    }

    /// Removes a user.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the user does not exist or the caller is no superuser. An
    /// external user is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.remove_user("ann").await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_user(&self, user: impl AsRef<str>) -> Result<()> {
        let user = local_user(user.as_ref())?;
        self.connection().user_manager()?.remove_user([user]).one().await
    }

    pub(crate) fn logged_in_user(&self) -> Result<UserTag> {
        self.connection().user().ok_or_else(|| invalid("only a user can do this, and an agent is logged in"))
    }
}

pub(super) fn local_user(name: &str) -> Result<UserTag> {
    let user = UserTag::new(name)?;
    if !user.is_local() {
        return Err(invalid(format!("{name} is an external user, whose account is not the controller's; use `grant`")));
    }
    Ok(user)
}

fn checked_password(password: Secret<Text>) -> Result<Secret<Text>> {
    if password.expose().is_empty() { Err(invalid("the password is empty")) } else { Ok(password) }
}
