//! Judges one status, in time that grows with the model and not with the number of names.

use std::collections::{HashMap, HashSet};

use super::follow::Review;
use super::goal::Count;
use super::stamps::Stamps;
use super::{Goal, Subject, Unready, Wait};
use crate::names::application_of;
use crate::types::{ApplicationStatus, DetailedStatus, FullStatus, ModelType, Status, Text, UnitStatus};

type NamedUnit<'a> = (&'a str, &'a UnitStatus);

#[derive(Default)]
pub(super) struct Verdict {
    pub unready: Vec<Unready>,
    pub ready_units: usize,
    /// What ends the wait early.
    pub failures: Vec<Unready>,
    pub stamps: Stamps,
}

pub(super) fn judge(wait: &Wait, status: &FullStatus, review: &Review) -> Verdict {
    let mut judge = Judge { wait, status, review, verdict: Verdict::default() };
    match &wait.subject {
        Subject::Goals(goals) => judge.goals(goals),
        Subject::EveryApplication => judge.every_application(),
        Subject::Gone(names) => judge.gone(names),
        Subject::ConditionsOnly => judge.look_for_failures(|_| true),
    }
    let unmet = wait.conditions.iter().filter(|(_, holds)| !holds(status));
    judge.verdict.unready.extend(unmet.map(|(description, _)| Unready::new(description, "does not hold")));
    judge.verdict
}

struct Judge<'a> {
    wait: &'a Wait,
    status: &'a FullStatus,
    review: &'a Review,
    verdict: Verdict,
}

impl Judge<'_> {
    fn every_application(&mut self) {
        let goal = |name| Goal { count: Count::Intended { minimum: 0 }, ..Goal::new(name) };
        self.goals(&self.status.applications.keys().map(goal).collect::<Vec<_>>());
        if self.status.units().next().is_none() {
            self.verdict.unready.push(Unready::new("the model", "has no units"));
        }
    }

    fn goals(&mut self, goals: &[Goal]) {
        let mut units: HashMap<&str, Vec<NamedUnit<'_>>> =
            goals.iter().map(|goal| (goal.application.as_str(), Vec::new())).collect();
        for unit in self.status.units() {
            if let Some(siblings) = units.get_mut(application_of(unit.0)) {
                siblings.push(unit);
            }
        }
        for goal in goals {
            let name = goal.application.as_str();
            match self.status.applications.get(name) {
                Some(application) => self.application(goal, application, &units[name]),
                None => self.verdict.unready.push(Unready::new(name, "does not exist")),
            }
        }
    }

    fn application(&mut self, goal: &Goal, application: &ApplicationStatus, units: &[NamedUnit<'_>]) {
        let name = &goal.application;
        let is_derived = units.iter().any(|(_, unit)| is_copy(&application.status, &unit.workload_status));
        let units: Vec<_> = units.iter().filter(|(name, unit)| goal.covers(name, unit)).collect();
        let (mut idle_since, mut unready) = (HashMap::new(), Vec::new());
        for &&(name, unit) in &units {
            let pending = || Some((self.review.pending.get(name)?.clone(), &unit.workload_status));
            match self.obstacle(goal, application, unit).or_else(pending) {
                Some((reason, status)) => unready.push(Unready::new(name, reason).showing(status)),
                None => drop(idle_since.insert(name.into(), unit.agent_status.since)),
            }
            self.unit_failure(name, unit, Some(goal));
        }
        let ready = idle_since.len();
        let needed = if let Count::AtLeast(needed) = goal.count { Some(needed) } else { None };
        self.verdict.stamps.require(needed, idle_since);
        if !is_derived && goal.unit.is_none() {
            self.failure(name, &application.status, Some(goal));
        }

        let reason = if let Some(error) = &application.error {
            Some(format!("cannot be read: {error}"))
        } else if !application.life.is_alive() {
            Some("is being removed".to_owned())
        } else {
            let own = &application.status.status;
            // Its leader may say that the application does not work although every unit does.
            let objects = matches!(own, Status::Blocked | Status::Error | Status::Maintenance | Status::Waiting);
            let counts = objects && !is_derived && ready > 0 && goal.unit.is_none();
            let implied = goal.workload.as_ref().filter(|wanted| counts && **wanted == Status::Active);
            let wanted = goal.application_status.as_ref().or(implied).filter(|wanted| *wanted != own);
            self.shortfall(goal, application, units.len(), ready).or(wanted.map(|wanted| format!("is not {wanted}")))
        };
        self.verdict.ready_units += ready;
        self.verdict.unready.extend(reason.map(|reason| Unready::new(name, reason).showing(&application.status)));
        if !matches!(goal.count, Count::AtLeast(enough) if ready >= enough) {
            self.verdict.unready.append(&mut unready);
        }
    }

    /// Returns what is wrong with the number of units.
    fn shortfall(&self, goal: &Goal, application: &ApplicationStatus, present: usize, ready: usize) -> Option<String> {
        let exactly = |wanted| (present != wanted).then(|| format!("has {present} of {wanted} units"));
        if let Some(unit) = &goal.unit {
            return (present == 0).then(|| format!("has no unit {unit}"));
        }
        match goal.count {
            Count::Exactly(wanted) => exactly(wanted),
            Count::AtLeast(wanted) => (ready < wanted).then(|| format!("has {ready} of {wanted} units ready")),
            Count::Intended { minimum } if present < minimum => Some("has no units".to_owned()),
            // Juju 2 leaves the scale out for some kinds of workload, so 0 says nothing.
            Count::Intended { .. } if self.status.model.r#type == ModelType::Caas && application.scale > 0 => {
                exactly(usize::try_from(application.scale).unwrap_or(usize::MAX))
            }
            Count::Intended { .. } => {
                let principals =
                    application.subordinate_to.iter().filter_map(|name| self.status.applications.get(name));
                let is_ours = |name: &Text| application_of(name) == goal.application;
                let mut hosts = principals.flat_map(|principal| principal.units.iter());
                let (host, _) = hosts.find(|(_, host)| !host.subordinates.keys().any(is_ours))?;
                Some(format!("has no unit beside {host}"))
            }
        }
    }

    /// Why a unit is not ready, and the status that says most about it.
    fn obstacle<'a>(
        &'a self,
        goal: &Goal,
        application: &ApplicationStatus,
        unit: &'a UnitStatus,
    ) -> Option<(Text, &'a DetailedStatus)> {
        let (workload, agent) = (&unit.workload_status, &unit.agent_status);
        if !agent.life.is_alive() {
            Some(("is being removed".into(), workload))
        } else if let Some(instance) = self.failed_instance(unit) {
            Some(("has no working machine".into(), instance))
        } else if !goal.accepts_workload(unit) {
            let reason =
                goal.workload.as_ref().map_or("is in error".into(), |wanted| format!("is not {wanted}").into());
            Some((reason, workload))
        } else if agent.status != Status::Idle {
            Some(("is not idle".into(), agent))
        } else if !unit.charm.is_empty() && unit.charm != application.charm {
            Some((format!("still runs {}", unit.charm).into(), workload))
        } else {
            None
        }
    }

    fn failed_instance(&self, unit: &UnitStatus) -> Option<&DetailedStatus> {
        if unit.agent_status.status != Status::Allocating {
            return None;
        }
        let machine = self.status.machine(&unit.machine)?;
        [&machine.instance_status, &machine.agent_status].into_iter().find(|status| is_error(&status.status))
    }

    fn gone(&mut self, names: &[Text]) {
        let status = self.status;
        let names: HashSet<&str> = names.iter().map(Text::as_str).collect();
        let applications = status.applications.iter().map(|(name, it)| (name.as_str(), &it.status));
        let remote = status.remote_applications.iter().map(|(name, it)| (name.as_str(), &it.status));
        let units = status.units().map(|(name, unit)| (name, &unit.workload_status));
        let machines = status.machines().map(|(id, machine)| (id, &machine.agent_status));
        let left = applications.chain(remote).chain(units).chain(machines).filter(|(name, _)| names.contains(name));
        self.verdict.unready.extend(left.map(|(name, status)| Unready::new(name, "is still there").showing(status)));
        self.look_for_failures(|name| names.contains(name));
    }

    fn look_for_failures(&mut self, is_covered: impl Fn(&str) -> bool) {
        if !self.wait.fails_on_error && !self.wait.fails_on_blocked {
            return;
        }
        let status = self.status;
        for (name, unit) in status.units().filter(|(name, _)| is_covered(name) || is_covered(application_of(name))) {
            self.unit_failure(name, unit, None);
        }
        for (name, application) in status.applications.iter().filter(|(name, _)| is_covered(name)) {
            self.failure(name, &application.status, None);
        }
        for (id, machine) in status.machines().filter(|(id, _)| is_covered(id)) {
            self.failure(id, &machine.instance_status, None);
            self.failure(id, &machine.agent_status, None);
        }
    }

    fn unit_failure(&mut self, name: &str, unit: &UnitStatus, goal: Option<&Goal>) {
        self.failure(name, &unit.workload_status, goal);
        self.failure(name, &unit.agent_status, goal);
        if self.wait.fails_on_error {
            let failure = self.failed_instance(unit).map(|it| Unready::new(name, "has no working machine").showing(it));
            self.verdict.failures.extend(failure);
        }
    }

    fn failure(&mut self, name: &str, status: &DetailedStatus, goal: Option<&Goal>) {
        let reason = match &status.status {
            word if goal.is_some_and(|goal| goal.wants(word)) => return,
            Status::Error if self.review.outdated_errors.contains(name) => return,
            Status::Blocked if self.review.may_unblock.contains(application_of(name)) => return,
            word if self.wait.fails_on_error && is_error(word) => "has failed",
            Status::Blocked if self.wait.fails_on_blocked => "needs attention",
            _ => return,
        };
        self.verdict.failures.push(Unready::new(name, reason).showing(status));
    }
}

fn is_error(status: &Status) -> bool {
    matches!(status, Status::Error | Status::ProvisioningError)
}

/// Whether an application's status is only a copy of this unit's. Which unit Juju copies differs from read to read.
fn is_copy(application: &DetailedStatus, unit: &DetailedStatus) -> bool {
    application.status == unit.status && application.since == unit.since && application.info == unit.info
}
