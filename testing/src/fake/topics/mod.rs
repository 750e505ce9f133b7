//! A module for each topic: its part of the state, and the methods that serve it.

pub mod access;
pub mod actions;
mod annotations;
pub mod applications;
mod bundle;
mod charms;
pub mod clouds;
mod config;
mod constraints;
mod controller;
mod credentials;
mod deltas;
mod deploy;
pub mod history;
pub mod logs;
pub mod machines;
mod model_config;
mod models;
mod offer_search;
pub mod offers;
mod refresh;
pub mod relations;
mod removal;
mod resources;
pub mod scripts;
pub mod secrets;
pub mod spaces;
mod ssh_keys;
mod status;
pub mod storage;
mod storage_changes;
pub mod units;
pub mod users;

use std::sync::LazyLock;

use super::routes::Routes;

pub(super) static ROUTES: LazyLock<Routes> = LazyLock::new(routes);

fn routes() -> Routes {
    let topics = [
        access::route,
        actions::route,
        annotations::route,
        applications::route,
        bundle::route,
        charms::route,
        clouds::route,
        config::route,
        constraints::route,
        controller::route,
        credentials::route,
        deltas::route,
        deploy::route,
        history::route,
        machines::route,
        model_config::route,
        models::route,
        offer_search::route,
        offers::route,
        refresh::route,
        relations::route,
        removal::route,
        resources::route,
        secrets::route,
        spaces::route,
        ssh_keys::route,
        status::route,
        storage::route,
        storage_changes::route,
        units::route,
        users::route,
    ];
    let mut routes = Routes::default();
    topics.iter().for_each(|route| route(&mut routes));
    routes
}
