//! Giving users access, and taking it away.

use super::Controller;
use crate::Result;
use crate::compat::tripped_on_another_model;
use crate::error::invalid;
use crate::options::StrOr;
use crate::retry::retry_briefly;
use crate::tags::{CloudTag, UserTag};
use crate::types::{
    Access, AccessChange, ModifyCloudAccess, ModifyControllerAccess, ModifyModelAccess, ModifyOfferAccess, OfferUrl,
};

/// A level of access to one thing, for [`Controller::grant`] and [`Controller::revoke`].
///
/// A level is an [`Access`] or its name, and includes those listed before it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Grant {
    object: Object,
    access: Access,
}

#[derive(Clone, Debug)]
enum Object {
    Controller,
    Cloud(String),
    Model(String),
    Offer(String),
}

impl Grant {
    /// `login` or `superuser` on the controller.
    pub fn controller(access: impl Into<Access>) -> Self {
        Self { object: Object::Controller, access: access.into() }
    }

    /// `add-model` or `admin` on a cloud.
    pub fn cloud(name: impl Into<String>, access: impl Into<Access>) -> Self {
        Self { object: Object::Cloud(name.into()), access: access.into() }
    }

    /// `read`, `write` or `admin` on a model, which is `[owner/]name` or a UUID.
    pub fn model(model: impl Into<String>, access: impl Into<Access>) -> Self {
        Self { object: Object::Model(model.into()), access: access.into() }
    }

    /// `read`, `consume` or `admin` on an offer.
    pub fn offer(url: impl StrOr<OfferUrl>, access: impl Into<Access>) -> Self {
        Self { object: Object::Offer(url.to_string()), access: access.into() }
    }

    fn check(&self) -> Result<()> {
        let (noun, levels): (_, &[&str]) = match self.object {
            Object::Controller => ("the controller", &["login", "superuser"]),
            Object::Cloud(_) => ("a cloud", &["add-model", "admin"]),
            Object::Model(_) => ("a model", &["read", "write", "admin"]),
            Object::Offer(_) => ("an offer", &["read", "consume", "admin"]),
        };
        let access = self.access.as_str();
        if !levels.contains(&access) {
            return Err(invalid(format!("{access:?} is no level of access to {noun}; use {}", levels.join(", "))));
        }
        Ok(())
    }
}

/// Access.
impl Controller {
    /// Raises a user's access.
    ///
    /// # Errors
    ///
    /// A level that the user already has fails as [already exists](crate::Error::is_already_exists). A level that does
    /// not apply to the object is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Grant;
    /// # async fn example(model: juju_api::Model, controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.grant("ann", Grant::model("shop", "write")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn grant(&self, user: impl AsRef<str>, grant: Grant) -> Result<()> {
        let user = UserTag::new(user)?;
        grant.check()?;
        self.change_access(user, AccessChange::Grant, grant).await
    }

    /// Lowers a user's access to the level below the one named. Revoking the lowest leaves none.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the user has no access to revoke. A level that does not
    /// apply to the object is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Grant;
    /// # async fn example(model: juju_api::Model, controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.revoke("ann", Grant::model("shop", "write")).await?; // ann can still read
    /// # Ok(()) }
    /// ```
    pub async fn revoke(&self, user: impl AsRef<str>, grant: Grant) -> Result<()> {
        let user = UserTag::new(user)?;
        grant.check()?;
        // Juju sets the level below whatever the user had, which would promote a reader.
        if grant.access == Access::Admin && self.only_reads(&user, &grant.object).await? {
            return Ok(());
        }
        self.change_access(user, AccessChange::Revoke, grant).await
    }

    async fn only_reads(&self, user: &UserTag, object: &Object) -> Result<bool> {
        let is_reader = |name: &str, access: &Access| name.eq_ignore_ascii_case(user.id()) && *access == Access::Read;
        Ok(match object {
            Object::Model(model) => self.model_info(model).await?.users.iter().any(|u| is_reader(&u.user, &u.access)),
            Object::Offer(url) => self.offer_info(url).await?.users.iter().any(|u| is_reader(&u.user, &u.access)),
            Object::Controller | Object::Cloud(_) => false,
        })
    }

    async fn change_access(&self, user: UserTag, action: AccessChange, Grant { object, access }: Grant) -> Result<()> {
        macro_rules! change {
            ($params:ident) => {
                $params::default().with_user_tag(user).with_action(action).with_access(access)
            };
        }
        let connection = self.connection();
        let call = match object {
            Object::Controller => connection.controller()?.modify_controller_access([change!(ModifyControllerAccess)]),
            Object::Cloud(name) => {
                let change = change!(ModifyCloudAccess).with_cloud_tag(CloudTag::new(name)?);
                connection.cloud()?.modify_cloud_access([change])
            }
            Object::Model(model) => {
                let change = change!(ModifyModelAccess).with_model_tag(self.find_model(&model).await?);
                connection.model_manager()?.modify_model_access([change])
            }
            Object::Offer(url) => {
                let change = change!(ModifyOfferAccess).with_offer_url(self.own_offer_url(&url)?);
                let offers = connection.application_offers()?;
                let call = || offers.modify_offer_access([change.clone()]).one();
                return retry_briefly(call, tripped_on_another_model).await;
            }
        };
        call.one().await
    }
}
