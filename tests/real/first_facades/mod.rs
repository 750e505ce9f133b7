//! Every method of docs/first-facades.md, at the version that it names.

mod cloud;
mod controller;
mod kubernetes;
mod model_manager;
#[path = "../../first_facades/page.rs"]
mod page;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use juju_api::tags::{CloudCredentialTag, CloudTag, ModelTag, UserTag};
use juju_api::transport::{Reply, Request, Transport, TransportError};
use juju_api::types::{AddUser, CloudCredential, TaggedCredential};
use juju_api::{Config, Connection, Result};

use crate::support::unique;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// The facade, version and method of each call so far.
#[derive(Clone, Default)]
struct Calls(Arc<Mutex<BTreeSet<(String, u32, String)>>>);

struct Noting(Calls, Arc<dyn Transport>);

#[async_trait]
impl Transport for Noting {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        self.0.0.lock().unwrap().insert((request.facade.into(), request.version, request.method.into()));
        self.1.call(request).await
    }
}

impl Calls {
    async fn connect(config: Config) -> Result<(Self, Connection)> {
        let calls = Self::default();
        let noted = calls.clone();
        Ok((calls, Connection::connect(config.middleware(move |inner| Noting(noted.clone(), inner))).await?))
    }

    #[track_caller]
    fn assert_cover(&self, facade: &str, version: u32) {
        let rows: Vec<_> = page::rows().into_iter().filter(|row| row.facade == facade).collect();
        assert!(!rows.is_empty(), "the page does not list {facade}");
        for row in rows {
            let was_called = self.0.lock().unwrap().contains(&(facade.into(), version, row.wire.into()));
            assert!(was_called, "`{}` of {facade} {} was not called at version {version}", row.rust, row.version);
        }
    }
}

/// The server itself must have refused, with this code and these words.
#[track_caller]
fn assert_refused<T: Debug>(outcome: Result<T>, code: &str, words: &str) {
    let error = outcome.unwrap_err();
    let is_it = error.server_error().is_some_and(|refusal| refusal.code == code && refusal.message.contains(words));
    assert!(is_it, "expected {words:?} ({code}), but got {error:?}");
}

async fn add_user(connection: &Connection) -> Result<UserTag> {
    let user = AddUser::default().with_username(unique("user")).with_password("password");
    Ok(connection.user_manager()?.add_user([user]).one().await?.tag)
}

fn dummy() -> CloudTag {
    CloudTag::new("dummy").unwrap()
}

fn missing_model() -> ModelTag {
    ModelTag::new("00000000-0000-4000-8000-000000000000").unwrap()
}

/// A credential of the superuser, under a new name.
fn credential(cloud: &CloudTag, username: &str) -> TaggedCredential {
    let tag = CloudCredentialTag::new(format!("{}/admin/{}", cloud.id(), unique("key"))).unwrap();
    let content = CloudCredential::default()
        .with_auth_type("userpass")
        .with_attrs([("username", username), ("password", "hush")]);
    TaggedCredential::default().with_tag(tag).with_credential(content)
}
