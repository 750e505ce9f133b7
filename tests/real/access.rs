//! The docs of the client methods say what access each needs. This holds them against what the servers enforce.
//!
//! Every call has empty parameters, so a method that checks access item by item refuses nobody, and is not confirmed.

use std::collections::BTreeSet;

use juju_api::{AddUser, Connection, Controller, Credentials, Grant, RawCall};
use serde_json::json;

use crate::loss::codec::DECLARED;
use crate::server::server;
use crate::support::{admin, create_model, unique};

/// Each level, with how the docs say that a method needs it.
const LEVELS: [(&str, &str); 4] = [
    ("read", "Needs `read` on the model."),
    ("write", "Needs `write` on the model."),
    ("admin", "Needs `admin` on the model."),
    ("superuser", "Needs `superuser`."),
];

/// Returns the index of the level that a method's doc names, if it names exactly one of [`LEVELS`].
fn documented_level(facade: &str, rust_name: &str) -> Option<usize> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/facades/src/client")).unwrap();
    let is_its_file = |name: &str| name.replace('_', "").eq_ignore_ascii_case(&format!("{facade}.rs"));
    let file = folder.flatten().find(|entry| is_its_file(&entry.file_name().to_string_lossy()))?;
    let source = std::fs::read_to_string(file.path()).unwrap();
    let before = &source[..source.find(&format!("fn {rust_name}("))?];
    let above = before.lines().rev().skip(1).map(str::trim).take_while(|line| line.starts_with(['/', '#']));
    let mut doc: Vec<_> = above.filter_map(|line| line.strip_prefix("/// ")).collect();
    doc.reverse();
    LEVELS.iter().position(|(_, sentence)| doc.join(" ").contains(sentence))
}

/// Returns a connection to the model and one to the controller, for a new user with this access to the model.
async fn user_with(controller: &Controller, level: &str, model: &str, uuid: &str) -> [Connection; 2] {
    let name = unique(level);
    controller.add_user(AddUser::new(&name, "secret")).await.unwrap();
    controller.grant(&name, Grant::model(model, level)).await.unwrap();
    let config = juju_api::Config::new([&server().address]).ca_cert(&server().ca_cert);
    let config = config.credentials(Credentials::password(&name, "secret"));
    [Connection::connect(config.clone().model_uuid(uuid)).await.unwrap(), Connection::connect(config).await.unwrap()]
}

/// Returns whether the call is refused for want of access, or `None` if neither connection serves it.
async fn is_refused(connections: &[Connection; 2], facade: &str, versions: &[u32], method: &str) -> Option<bool> {
    for connection in connections {
        for &version in versions.iter().rev() {
            match connection.call(RawCall::new(facade, method).version(version).params(json!({}))).await {
                Err(error) if error.is_unsupported() => {}
                Err(error) => return Some(error.is_unauthorized()),
                Ok(reply) => return Some(reply["error"]["code"] == "unauthorized access"),
            }
        }
    }
    None
}

#[tokio::test]
async fn the_documented_access_is_enough_and_less_is_refused_own_server() {
    let (connection, model) = (admin().await, unique("access"));
    let uuid = create_model(&connection, &model).await;
    let controller = Controller::connect(crate::support::admin_config()).await.unwrap();
    let mut users = Vec::new();
    for (level, _) in &LEVELS[..3] {
        users.push(user_with(&controller, level, &model, uuid.id()).await);
    }

    let (mut understated, mut confirmed, mut unconfirmed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for method in DECLARED.methods.iter().map(|codec| codec.info) {
        let Some(level) = documented_level(method.facade.name, method.rust_name) else { continue };
        let refuses = async |user| is_refused(user, method.facade.name, method.versions, method.name).await;
        if let Some(user) = users.get(level)
            && refuses(user).await == Some(true)
        {
            understated.insert(method.to_string());
        }
        if let Some(lesser) = level.checked_sub(1).map(|level| &users[level])
            && let Some(is_refused) = refuses(lesser).await
        {
            if is_refused { &mut confirmed } else { &mut unconfirmed }.insert(method.to_string());
        }
    }
    println!("{} refuse a lesser user. These do not, given no items: {unconfirmed:?}", confirmed.len());
    assert!(understated.is_empty(), "these need more access than their docs say: {understated:?}");
    assert!(confirmed.len() > 3 * unconfirmed.len(), "{} confirmed, but not {unconfirmed:?}", confirmed.len());
}
