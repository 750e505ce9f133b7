//! Hands this connection's login to somebody else.

use jiff::Timestamp;
use juju_api_transport::Target;

use super::macaroon;
use crate::Result;
use crate::connection::Connection;
use crate::connection::config::Login;
use crate::error::invalid;
use crate::types::{MigrationTargetInfo, Secret, Value};

impl Connection {
    /// Returns how another controller can reach this one and log in as the same user.
    pub(crate) async fn as_migration_target(&self) -> Result<MigrationTargetInfo> {
        let identity = &self.link.identity;
        let (Some(controller), Some(user)) = (self.controller_tag(), self.user()) else {
            return Err(invalid("the target of a migration must be a controller that a user is logged in to"));
        };
        let mut info = MigrationTargetInfo::default().with_controller_tag(controller).with_auth_tag(user);
        info.addrs = self.addresses().into_iter().map(Into::into).collect();
        match identity.credentials().await?.0 {
            Login::Password { password, .. } => info.password = Some(password.into()),
            Login::Jwt(token) => info.token = Some(token.into()),
            Login::Macaroons { cookies, .. } => {
                info.macaroons = Some(Secret::from(Value::from(identity.macaroons(&cookies)).to_string()));
            }
            _ => return Err(invalid("a login to JAAS cannot be handed to another controller; use JIMM's facade")),
        }
        Ok(info)
    }

    /// Returns how the controller was reached at the latest login.
    pub(crate) fn target(&self) -> Target {
        self.link.latest_login().target.clone()
    }

    /// Returns the value of each cookie that this connection's logins obtained, and when its first macaroon expires.
    pub(crate) fn obtained_cookies(&self) -> Vec<(String, Option<Timestamp>)> {
        let expiry = |caveat: &Value| {
            let condition = ["i", "cid"].iter().find_map(|key| macaroon::binary(caveat.as_object()?, key))?;
            str::from_utf8(&condition).ok()?.strip_prefix("time-before ")?.parse().ok()
        };
        let describe = |list: &Value| {
            let macaroons = list.as_array().into_iter().flatten();
            let caveats = macaroons.filter_map(|each| each.get("c").or(each.get("caveats"))?.as_array()).flatten();
            (macaroon::to_cookie(list), caveats.filter_map(expiry).min())
        };
        self.link.identity.macaroons(&[]).iter().map(describe).collect()
    }
}
