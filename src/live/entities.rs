//! The entities in a model, with only the fields that both a watcher and a status report.

use std::sync::Arc;

use serde::Serialize;

use crate::types::{Base, Life, Status, Text, Timestamp};

/// A status, with its message and the time when it was set.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StatusSnapshot {
    /// Such as `active`.
    pub status: Status,
    /// The message that goes with it, if any.
    pub message: Text,
    /// When it was set, by the controller's clock.
    pub since: Option<Timestamp>,
}

impl StatusSnapshot {
    /// Juju 4 dates a model's status to the moment of asking, which would make a change of every poll.
    pub(super) fn of_model(self) -> Arc<Self> {
        Arc::new(Self { since: None, ..self })
    }

    /// The status of an application when neither it nor its units have one.
    pub(super) fn unknown() -> Self {
        Self { status: Status::Unknown, ..Self::default() }
    }
}

/// An application in a [`ModelSnapshot`](crate::ModelSnapshot).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ApplicationSnapshot {
    /// Its name.
    pub name: Text,
    /// Whether its removal has begun.
    pub life: Life,
    /// The URL of its charm, with the revision.
    pub charm: Text,
    /// Whether it is exposed.
    pub exposed: bool,
    /// The version of the software that its charm runs, once the charm has reported one.
    pub workload_version: Option<Text>,
    /// What its leader set, or else the workload status of the unit with the most severe one.
    pub status: StatusSnapshot,
}

/// A unit in a [`ModelSnapshot`](crate::ModelSnapshot).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnitSnapshot {
    /// Such as `db/0`.
    pub name: Text,
    /// Whether its removal has begun.
    pub life: Life,
    /// The URL of the charm that it runs or is to install. It differs from its application's during a refresh.
    pub charm: Text,
    /// The id of its machine. `None` until it is placed, and on Kubernetes.
    pub machine: Option<Text>,
    /// The unit that it runs beside, if it is a subordinate.
    pub principal: Option<Text>,
    /// Its machine's public address, or its pod's address.
    pub address: Option<Text>,
    /// Its open ports, sorted as text, such as `80/tcp` and `8000-8010/udp`.
    pub ports: Vec<Text>,
    /// What its charm says. A failed hook shows here, as `error`.
    pub workload: StatusSnapshot,
    /// What its agent is doing.
    pub agent: StatusSnapshot,
}

impl UnitSnapshot {
    /// Returns the name of its application.
    pub fn application(&self) -> &str {
        crate::names::application_of(&self.name)
    }
}

/// A machine or container in a [`ModelSnapshot`](crate::ModelSnapshot).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MachineSnapshot {
    /// Such as `3` or `3/lxd/0`.
    pub id: Text,
    /// Whether its removal has begun.
    pub life: Life,
    /// The cloud's name for it. `None` until it is provisioned.
    pub instance_id: Option<Text>,
    /// Its operating system.
    pub base: Option<Base>,
    /// Its public address, or else its best private one.
    pub address: Option<Text>,
    /// The release of Juju that its agent runs, once that has started. Juju 4.1 does not report it.
    pub agent_version: Option<Text>,
    /// What its agent is doing.
    pub agent: StatusSnapshot,
    /// What the cloud says of it.
    pub instance: StatusSnapshot,
}

/// A relation in a [`ModelSnapshot`](crate::ModelSnapshot).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RelationSnapshot {
    /// Its endpoints, such as `web:db db:database`. A peer relation has one.
    pub key: Text,
    /// Its number.
    pub id: i64,
    /// The interface that its endpoints speak.
    pub interface: Text,
}

impl RelationSnapshot {
    /// Returns the application and the endpoint's name, for each end.
    pub fn endpoints(&self) -> impl Iterator<Item = (&str, &str)> {
        self.key.split(' ').filter_map(|endpoint| endpoint.split_once(':'))
    }
}

/// An offer that the model makes, in a [`ModelSnapshot`](crate::ModelSnapshot). Only its administrators see these.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OfferSnapshot {
    /// Its name.
    pub name: Text,
    /// The application that is offered.
    pub application: Text,
}

/// An offer that the model consumes, in a [`ModelSnapshot`](crate::ModelSnapshot).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RemoteApplicationSnapshot {
    /// Its name in this model.
    pub name: Text,
    /// Whether its removal has begun.
    pub life: Life,
    /// Where it is offered.
    pub offer_url: Text,
    /// The offered application's status.
    pub status: StatusSnapshot,
}

pub(super) fn life(life: Life) -> Life {
    if life.is_alive() { Life::Alive } else { life }
}

pub(super) fn unless_empty(text: Text) -> Option<Text> {
    (!text.is_empty()).then_some(text)
}

/// Leaves out the risk, which only a status has. Juju 2 gives a series instead.
pub(super) fn base(name: &str, channel: &str, series: &str) -> Option<Base> {
    let track = channel.split('/').next().unwrap_or_default();
    format!("{name}@{track}").parse().ok().or_else(|| crate::compat::base_of_series(series))
}

pub(super) fn sorted(mut texts: Vec<Text>) -> Vec<Text> {
    texts.sort();
    texts
}
