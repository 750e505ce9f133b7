use std::time::Duration;

use juju_api::{Change, Changes, ControllerChange, Diff, Error};
use tokio::time::{sleep, timeout};

pub use crate::common::assert_error;

/// Makes two tests of each `async fn(Stage)`: one with the watcher of Juju 3, and one without.
macro_rules! either_way {
    ($($test:ident),* $(,)?) => {
        mod by_watcher {
            $(#[tokio::test(start_paused = true)] async fn $test() { super::$test(super::Stage::new(true)).await })*
        }
        mod by_polling {
            $(#[tokio::test(start_paused = true)] async fn $test() { super::$test(super::Stage::new(false)).await })*
        }
    };
}
pub(crate) use either_way;

pub const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub async fn pass(count: u64) {
    sleep(seconds(count)).await;
}

/// A change in a few characters: `+db/0` is added, `~db/0` changed and `-db/0` removed.
pub trait Brief {
    fn brief(&self) -> String;
}

fn signed<T>(diff: &Diff<T>, name: impl Fn(&T) -> &str) -> String {
    let sign = match diff {
        Diff::Added(_) => '+',
        Diff::Changed(..) => '~',
        Diff::Removed(_) => '-',
    };
    format!("{sign}{}", name(diff.latest()))
}

impl Brief for Change {
    fn brief(&self) -> String {
        match self {
            Change::ModelStatus(status) => status.status.to_string(),
            Change::Machine(diff) => signed(diff, |it| &it.id),
            Change::Application(diff) => signed(diff, |it| &it.name),
            Change::Unit(diff) => signed(diff, |it| &it.name),
            Change::Relation(diff) => signed(diff, |it| &it.key),
            Change::Stale(_) => "stale".into(),
            Change::Synced => "synced".into(),
            other => format!("{other:?}"),
        }
    }
}

impl Brief for ControllerChange {
    fn brief(&self) -> String {
        match self {
            ControllerChange::Joined(model) => format!("+{model}"),
            ControllerChange::Left(model) => format!("-{model}"),
            ControllerChange::Model(model, change) => format!("{}:{}", model.name, change.brief()),
            ControllerChange::Stale(_) => "stale".into(),
            ControllerChange::Synced => "synced".into(),
            other => format!("{other:?}"),
        }
    }
}

/// Every change until there has been none for a minute.
pub async fn drain<C: Brief>(changes: &mut Changes<C>) -> String {
    let mut briefs = Vec::new();
    while let Ok(change) = timeout(seconds(60), changes.try_next()).await {
        briefs.push(change.unwrap().unwrap().brief());
    }
    briefs.join(" ")
}

/// The error that ends a stream.
pub async fn ending<C>(changes: &mut Changes<C>) -> Error {
    loop {
        if let Err(error) = timeout(seconds(600), changes.try_next()).await.unwrap().map(Option::unwrap) {
            assert!(changes.try_next().await.unwrap().is_none());
            return error;
        }
    }
}
