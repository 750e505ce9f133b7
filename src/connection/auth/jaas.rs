//! The logins of JAAS, whose `Admin` version 4 no controller serves.

use super::{Handshake, Outcome, PERSON_TIMEOUT};
use crate::compat::is_about_client_version;
use crate::connection::config::Login;
use crate::connection::{Visit, errors};
use crate::types::{ErrorCode, LoginResult, Secret, Text};
use crate::{Error, ErrorKind, Result, facade};

facade! {
    /// Logging in to JAAS.
    #[wire = "Admin"]
    pub JaasAdmin: any;

    v4 {
        /// Starts a login in a browser.
        fn login_device() -> DeviceLogin;
        /// Waits for that login to finish. It must be asked on the same socket.
        fn get_device_session_token() -> DeviceToken;
        /// Logs a person in.
        fn login_with_session_token(DeviceToken) -> LoginResult;
        /// Logs in the person whose cookie came with the socket.
        fn login_with_session_cookie() -> LoginResult;
        /// Logs a service account in.
        fn login_with_client_credentials(ClientCredentials) -> LoginResult;
    }

    struct DeviceLogin { verification_uri: Secret<Text>, user_code: Secret<Text> }
    struct DeviceToken { session_token: Secret<Text> }
    struct ClientCredentials { client_id: Text, client_secret: Secret<Text> }
}

impl Handshake<'_> {
    pub(super) async fn with_jaas(&self, login: &Login) -> Result<Outcome> {
        let admin = self.admin::<JaasAdmin>();
        match login {
            Login::Client { id, secret } => {
                let credentials = ClientCredentials { client_id: id.into(), client_secret: secret.into() };
                accepted(admin.login_with_client_credentials(&credentials).await)
            }
            Login::SessionToken(token) => self.with_session_token(token).await,
            _ => accepted(admin.login_with_session_cookie().await),
        }
    }

    async fn with_session_token(&self, given: &str) -> Result<Outcome> {
        let token = self.identity.session_token(given);
        if !token.is_empty() {
            match self.present(&token).await {
                Err(error) if error.code() == Some(&ErrorCode::SessionTokenInvalid) => {}
                outcome => return outcome,
            }
        }
        let renewed = async {
            let prompt = self.identity.prompt_lock.lock().await;
            // Another connection may have renewed it meanwhile.
            if self.identity.session_token(given) == token {
                self.identity.renew_session_token(given, &self.device_flow().await?);
            }
            drop(prompt);
            self.present(&self.identity.session_token(given)).await
        };
        match renewed.await {
            Err(error) if error.kind() == ErrorKind::Disconnected => Ok(Outcome::Redial(error)),
            outcome => outcome,
        }
    }

    async fn present(&self, token: &str) -> Result<Outcome> {
        let token = DeviceToken { session_token: token.into() };
        accepted(self.admin::<JaasAdmin>().login_with_session_token(&token).await)
    }

    async fn device_flow(&self) -> Result<Text> {
        let show = self.identity.config.ask_to_visit.as_ref();
        let show = show.ok_or_else(|| errors::login_required(None, "ask_to_visit"))?;
        // While it waits for the person, JAAS reads nothing on a model's socket, so that pings would go unanswered.
        let admin = match self.is_for_model {
            true => Handshake::dial(self.identity, &self.node, None).await?.admin::<JaasAdmin>(),
            false => self.admin::<JaasAdmin>(),
        };
        let started = admin.login_device().await.map_err(explain)?;
        show(Visit {
            url: started.verification_uri.into_exposed().into(),
            code: Some(started.user_code.into_exposed().into()),
        });
        let finished = admin.with_timeout(PERSON_TIMEOUT).get_device_session_token().await?;
        Ok(finished.session_token.into_exposed())
    }
}

fn accepted(result: Result<LoginResult>) -> Result<Outcome> {
    result.map(|result| Outcome::Accepted(Box::new(result))).map_err(explain)
}

/// A controller's own error blames an old client, which would mislead.
fn explain(error: Error) -> Error {
    match error.is_unsupported() && !is_about_client_version(&error) {
        true => error.context("these credentials are for JAAS, and this is not JAAS"),
        false => error,
    }
}
