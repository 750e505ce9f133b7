use crate::Result;
use crate::error::invalid;
use crate::names::{EntityName, LEADER_SUFFIX, application_of};
use crate::tags::ApplicationTag;
use crate::types::{Status, Text, UnitStatus};

/// What a [`Wait`](crate::Wait) wants of one application.
///
/// The application must exist, and not be on its way out. A unit is *ready* when its workload has the wanted status
/// (`active`, unless you say otherwise), its agent is `idle`, it runs its application's charm, and it is not being
/// removed. While the wanted status is `active`, the application's own status must not be `blocked`, `error`,
/// `maintenance` or `waiting`.
///
/// Unless you give a number, there must be at least one unit and every unit must be ready. On Kubernetes there must
/// also be as many as the application's scale, and a subordinate must have a unit beside each of its principals.
#[derive(Clone, Debug)]
#[must_use]
pub struct Goal {
    pub(super) application: Text,
    /// The one unit that counts, which may be `db/leader`.
    pub(super) unit: Option<Text>,
    pub(super) workload: Option<Status>,
    pub(super) application_status: Option<Status>,
    pub(super) count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Count {
    /// As many as Juju means to have, and no fewer than this.
    Intended {
        minimum: usize,
    },
    Exactly(usize),
    AtLeast(usize),
}

impl Goal {
    /// Wants every unit of an application to be active and idle, or only one unit, such as `db/0` or `db/leader`.
    pub fn new(application: impl AsRef<str>) -> Self {
        let name = application.as_ref();
        Self {
            application: application_of(name).into(),
            unit: name.contains('/').then(|| name.into()),
            workload: Some(Status::Active),
            application_status: None,
            count: Count::Intended { minimum: 1 },
        }
    }

    /// Wants this status of the units' workloads, in place of `active`.
    pub fn status(mut self, status: impl Into<Status>) -> Self {
        self.workload = Some(status.into());
        self
    }

    /// Takes any status of the units' workloads but `error`. This suits a charm that sets none.
    pub fn any_status(mut self) -> Self {
        self.workload = None;
        self
    }

    /// Also wants this status of the application itself, which its leader may set apart from the units'.
    pub fn application_status(mut self, status: impl Into<Status>) -> Self {
        self.application_status = Some(status.into());
        self
    }

    /// Wants exactly this many units, all of them ready.
    pub fn units(mut self, count: u32) -> Self {
        self.count = Count::Exactly(count as usize);
        self
    }

    /// Wants this many ready units, whatever any others are doing.
    pub fn at_least(mut self, count: u32) -> Self {
        self.count = Count::AtLeast(count as usize);
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        ApplicationTag::new(&self.application)?;
        if let Some(unit) = &self.unit {
            EntityName::parse(unit)?;
            if !matches!(self.count, Count::Intended { .. }) {
                return Err(invalid(format!("{unit} is one unit; for `units` or `at_least`, name its application")));
            }
        }
        for status in [&self.workload, &self.application_status].into_iter().flatten() {
            if !WORKLOAD_STATUSES.contains(&status.as_str()) {
                let (word, known) = (status.as_str(), WORKLOAD_STATUSES.join(", "));
                return Err(invalid(format!("no workload has the status {word:?}; choose from {known}")));
            }
        }
        Ok(())
    }

    pub(super) fn covers(&self, name: &str, unit: &UnitStatus) -> bool {
        self.unit.as_ref().is_none_or(|own| own == name || (own.ends_with(LEADER_SUFFIX) && unit.leader))
    }

    pub(super) fn accepts_workload(&self, unit: &UnitStatus) -> bool {
        let status = &unit.workload_status.status;
        self.workload.as_ref().map_or(*status != Status::Error, |wanted| wanted == status)
    }

    pub(super) fn wants(&self, status: &Status) -> bool {
        [&self.workload, &self.application_status].into_iter().flatten().any(|wanted| wanted == status)
    }
}

/// `running` is a pod's, which shows through while its charm has set none.
const WORKLOAD_STATUSES: [&str; 8] =
    ["active", "blocked", "error", "maintenance", "running", "terminated", "unknown", "waiting"];
