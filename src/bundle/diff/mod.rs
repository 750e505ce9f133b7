//! Turns the differences between a bundle and a model into steps, and says which must wait for which.

mod applications;
mod machines;
mod offers;
mod relations;
mod units;

use std::collections::{BTreeSet, HashMap};

use super::fault::Faults;
use super::mapping::MachineMap;
use super::outline::{Outline, Outlines};
use super::spec::{Annotations, Spec};
use super::state::State;
use super::{Plan, Step};

pub struct Inputs<'a> {
    pub plan: &'a Plan,
    pub spec: &'a Spec,
    pub state: &'a State,
    pub machines: MachineMap,
}

impl<'a> Inputs<'a> {
    fn outline(&self, application: &str) -> Option<&'a Outline> {
        self.plan.choices.get(application)?.outline.as_deref()
    }

    /// Returns the keys whose values an application or a machine does not have.
    fn changed_annotations(&self, entity: &str, wanted: &Annotations) -> Vec<String> {
        let changed = wanted.iter().filter(|(key, value)| self.state.annotation(entity, key) != Some(value));
        changed.map(|(key, _)| key.clone()).collect()
    }
}

pub struct Task {
    pub step: Step,
    /// The tasks of the same phase that must be done first.
    pub needs: Vec<usize>,
}

/// Each phase starts when the one before it is done.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// Gets charms into the model, so that the bundle can be checked against them before anything else changes.
    Charms,
    /// Creates applications. Machines cost money, so none is started until every application has been accepted.
    Deploy,
    /// Removes the relations that are in the way of new ones or of a new charm.
    Detach,
    Build,
    /// Prunes, once everything new is in place.
    Trim,
    /// Prunes applications, once nothing refers to them.
    Remove,
    Finish,
}

#[derive(Default)]
pub struct Draft {
    pub phases: [Vec<Task>; Phase::Finish as usize + 1],
    pub kept: Vec<Step>,
    prunes: bool,
    /// The task after which each changed application or consumed offer can take units and relations.
    ready: HashMap<String, usize>,
}

impl Draft {
    pub fn new(inputs: &Inputs<'_>, faults: &mut Faults) -> Self {
        let mut draft = Self { prunes: inputs.plan.options.prune, ..Self::default() };
        let outlines = Outlines { of: &|name| inputs.outline(name), state: inputs.state };
        outlines.check(inputs.spec, faults);
        let additions: BTreeSet<_> = inputs.plan.choices.values().filter_map(|choice| choice.addition()).collect();
        additions.into_iter().for_each(|charm| draft.add_to(Phase::Charms, Step::AddCharm { charm }));
        applications::diff(inputs, &mut draft, faults);
        if !inputs.state.is_kubernetes() {
            units::diff(inputs, &mut draft, faults);
        }
        offers::diff(inputs, &mut draft, faults);
        relations::diff(inputs, &outlines, &mut draft);
        if inputs.state.was_interrupted() {
            draft.add_to(Phase::Finish, Step::Finish);
        }
        draft
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.phases.iter().flatten().map(|task| &task.step)
    }

    /// Adds a step that builds, after `needs` and after its applications are ready. Returns its index.
    fn add(&mut self, step: Step, needs: impl IntoIterator<Item = usize>) -> usize {
        let ready = step.applications().into_iter().filter_map(|name| self.ready.get(name).copied());
        let needs = ready.chain(needs).collect();
        let tasks = &mut self.phases[Phase::Build as usize];
        tasks.push(Task { step, needs });
        tasks.len() - 1
    }

    /// Adds a step that everything later for this application waits for.
    fn prepare(&mut self, application: &str, step: Step) {
        let index = self.add(step, None);
        self.ready.insert(application.to_owned(), index);
    }

    fn add_to(&mut self, phase: Phase, step: Step) {
        self.phases[phase as usize].push(Task { step, needs: Vec::new() });
    }

    /// Adds a step that takes something away, if pruning was asked for.
    fn prune(&mut self, phase: Phase, step: Step) {
        if self.prunes { self.add_to(phase, step) } else { self.kept.push(step) }
    }
}
