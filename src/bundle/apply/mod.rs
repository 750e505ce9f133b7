//! Carries out a plan.

mod charms;
mod machines;
mod perform;
mod schedule;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::OnceCell;

use self::charms::Added;
use self::machines::Tally;
use super::diff::{Draft, Phase};
use super::fault::Faults;
use super::outline::Outlines;
use super::state::{MARK, State};
use super::{Plan, Step};
use crate::error::BulkError;
use crate::model::Deployed;
use crate::{Error, ErrorKind, Result};

/// A step that has started or ended. See [`Plan::on_progress`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ApplyProgress<'a> {
    /// The step.
    pub step: &'a Step,
    /// What has happened to it.
    pub stage: Stage,
    /// How many steps are done.
    pub done: usize,
    /// How many steps the plan has.
    pub total: usize,
}

/// What has happened to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// It has begun.
    Started,
    /// The controller has accepted it.
    Done,
    /// It has failed, so no other step will start.
    Failed,
}

/// The caller's `on_progress`, if any.
#[derive(Default)]
pub(super) struct Reporter(Option<Box<Report>>);

type Report = dyn Fn(&ApplyProgress<'_>) + Send + Sync;

impl Reporter {
    pub fn new(report: impl Fn(&ApplyProgress<'_>) + Send + Sync + 'static) -> Self {
        Self(Some(Box::new(report)))
    }
}

impl Plan {
    /// Makes the changes, with independent steps at the same time, and returns the bundle's applications.
    ///
    /// It returns when the controller has accepted every step, which is long before the units are ready. If it fails
    /// or is dropped, a new plan has the steps that are left.
    ///
    /// # Errors
    ///
    /// It first reads the model again, and fails with [`FailedPrecondition`](ErrorKind::FailedPrecondition) if the steps
    /// would now be others. An option, endpoint or resource that a charm from Charmhub lacks is
    /// [`InvalidInput`](ErrorKind::InvalidInput), with a [`BundleError`](super::BundleError). In both cases the model's
    /// applications and machines are as they were. If a step fails, those in flight are finished and no more are
    /// started, and the error holds a [`BulkError`] with the result of each [`Step`] that ran.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model, bundle: juju_api::bundle::Bundle) -> juju_api::Result<()> {
    /// let plan = model.plan(&bundle).await?.on_progress(|at| println!("{}/{} {}", at.done, at.total, at.step));
    /// let applications = plan.apply().await?;
    /// model.wait(juju_api::Wait::active(&applications)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn apply(self) -> Result<Vec<Deployed>> {
        Box::pin(Run::apply(&self)).await
    }
}

/// One apply.
struct Run<'a> {
    plan: &'a Plan,
    state: State,
    learnt: Mutex<Learnt>,
    /// Set once the model has the [`MARK`].
    mark: OnceCell<()>,
}

/// What steps find out for later ones.
#[derive(Default)]
struct Learnt {
    /// By application.
    charms: BTreeMap<String, Arc<Added>>,
    /// The id of each new machine, by its label.
    machines: HashMap<String, String>,
    /// The unit that Juju placed itself, by the label of its machine.
    pioneers: HashMap<String, String>,
    units: HashMap<String, Tally>,
}

fn stale(why: &str) -> Error {
    Error::msg(ErrorKind::FailedPrecondition, format!("the plan is out of date: {why}; plan again"))
}

impl<'a> Run<'a> {
    async fn apply(plan: &'a Plan) -> Result<Vec<Deployed>> {
        let spec = plan.options.bundle.spec();
        let state = State::read(&plan.model, spec, plan.offers.as_ref()).await?;
        let run = Self { plan, state, learnt: Mutex::default(), mark: OnceCell::new() };
        let draft = run.confirm()?;
        let mut results = Vec::new();
        for (phase, tasks) in draft.phases.iter().enumerate() {
            let (before, total) = (results.len(), plan.steps().len());
            let report = |step: &Step, stage, done| {
                plan.reporter
                    .0
                    .iter()
                    .for_each(|report| report(&ApplyProgress { step, stage, done: before + done, total }));
            };
            results.extend(schedule::run(tasks, |step| run.perform(step), report).await);
            if results.iter().any(Result::is_err) {
                return BulkError::check(results).map(|_| Vec::new());
            }
            if phase == Phase::Charms as usize {
                run.check_against_charms().await?;
            } else if phase == Phase::Build as usize && run.mark.initialized() && !run.state.was_interrupted() {
                let unmarked = plan.model.set_annotations([(MARK, "")]).await;
                unmarked.map_err(|error| {
                    error.context("cannot remove the mark of an unfinished apply").with_applied(true)
                })?;
            }
        }
        let changed: std::collections::HashSet<_> = plan.steps().iter().flat_map(Step::applications).collect();
        let deployed = |name: &String| {
            let mut deployed = run.charm_of(name)?.charm.clone().deployed_as(plan.model.application(name)?);
            deployed.changed = changed.contains(name.as_str());
            Ok(deployed)
        };
        spec.applications.keys().map(deployed).collect()
    }

    /// Returns the tasks, if the model still needs exactly the steps that were planned.
    fn confirm(&self) -> Result<Draft> {
        let running = self.state.applications.iter().map(|(name, it)| (name, &it.charm.url));
        let mut faults = Faults::default();
        let draft = self.plan.draft(&self.state, &mut faults).ok().filter(|draft| {
            running.eq(&self.plan.running) && draft.steps().eq(self.plan.steps()) && faults.finish().is_ok()
        });
        draft.ok_or_else(|| stale("the model has changed since it was made"))
    }

    async fn check_against_charms(&self) -> Result<()> {
        self.note_held_charms().await?;
        let (charms, mut faults) = (self.learnt().charms.clone(), Faults::default());
        let outlines = Outlines { of: &|name| Some(&*charms.get(name)?.outline), state: &self.state };
        outlines.check(self.plan.options.bundle.spec(), &mut faults);
        faults.finish().map(drop)
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
