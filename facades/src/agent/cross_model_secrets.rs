use crate::prelude::*;

facade! {
    /// Secrets that are shared over relations between models.
    pub CrossModelSecrets: model;

    v1 {
        /// The token of the relation through which each consumer may read a secret.
        read bulk fn get_secret_access_scope(relations: [GetRemoteSecretAccessArg]) -> [result: Text];
        /// Each secret's content, or the backend and reference with which to fetch it.
        bulk fn get_secret_content_info(relations: [GetRemoteSecretContentArg]) -> [SecretContentResult];
    }
    v2: v1 { change get_secret_content_info { + source_controller_uuid } }

    struct GetRemoteSecretAccessArg { application_token: Text, unit_id: i64, uri: Text }
    struct GetRemoteSecretContentArg {
        source_controller_uuid: Text, application_token: Text, unit_id: i64, uri: Text, bakery_version: Option<i64>,
        macaroons: Vec<Macaroon>, peek: Option<bool>, refresh: Option<bool>, revision: Option<i64>,
    }
}
