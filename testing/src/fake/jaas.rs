//! What differs when the fake poses as JAAS, a front end to many controllers. It follows the source of JIMM.

use super::Release;
use super::prelude::*;
use crate::server::{Incoming, Peer};

/// The release of the oldest controller behind JAAS, which it reports in a login to itself.
pub(super) const OLDEST: Release = Release::Juju3_6;

/// Returns the user's tag and the password that a service account's login stands for.
pub(super) fn credentials(state: &State, peer: &Peer, login: &Incoming) -> Result<(String, String)> {
    let version = peer.client_version.as_deref().and_then(|version| version.parse::<Version>().ok());
    if peer.model.is_some() && state.settings.release.is_4() && version.is_none_or(|version| version.major < 4) {
        let message = "your Juju client is not compatible with this model; upgrade it";
        return Err(refusal(ErrorCode::NotSupported, message));
    }
    ensure(!login.is("Admin", "Login"), || refusal(ErrorCode::NotSupported, "JAAS takes no password or macaroon"))?;
    let is_modelled = login.is("Admin", "LoginWithClientCredentials") && login.version == 4;
    ensure(is_modelled, || unmodelled(format_args!("{login:?} before a login")))?;
    let text = |key| login.params[key].as_str().unwrap_or_default();
    Ok((format!("user-{}", text("client-id")), text("client-secret").to_owned()))
}

/// JAAS leaves accounts to its identity provider.
pub(super) fn check_allowed(call: &Incoming) -> Result<()> {
    ensure(call.facade != "UserManager" || call.method == "UserInfo", permission_denied)
}
