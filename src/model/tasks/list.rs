//! Finds operations, whoever started them.

use futures_util::future::try_join_all;

use super::Operation;
use crate::Result;
use crate::error::bad_reply;
use crate::model::Model;
use crate::names::EntityName;
use crate::tags::{OperationTag, Tag, UnitTag};
use crate::types::{ActionStatus, OperationQueryArgs, OperationResult, Text};

/// Which operations [`Model::operations`] lists. Each setter may be repeated, to accept any of several values.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OperationFilter {
    targets: Vec<String>,
    actions: Vec<Text>,
    statuses: Vec<ActionStatus>,
}

impl OperationFilter {
    /// Returns a filter that accepts every operation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts the operations that have a task on this application, unit or machine.
    pub fn on(mut self, target: impl AsRef<str>) -> Self {
        self.targets.push(target.as_ref().to_owned());
        self
    }

    /// Accepts the operations that run the action with this name.
    pub fn action(mut self, name: impl AsRef<str>) -> Self {
        self.actions.push(name.as_ref().into());
        self
    }

    /// Accepts the operations that have this status.
    pub fn status(mut self, status: ActionStatus) -> Self {
        self.statuses.push(status);
        self
    }
}

/// Operations.
impl Model {
    /// Lists operations, oldest first. For their tasks' output, use [`operation_info`](Self::operation_info).
    ///
    /// Before Juju 4, the operations of a unit that has been removed are listed only if the filter names that unit or
    /// their action.
    ///
    /// # Errors
    ///
    /// A malformed target is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::tasks::OperationFilter;
    /// # use juju_api::types::ActionStatus;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for operation in model.operations(OperationFilter::new().on("db").status(ActionStatus::Failed)).await? {
    ///     println!("{}: {}", operation.operation.id(), operation.summary);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn operations(&self, filter: OperationFilter) -> Result<Vec<OperationResult>> {
        let mut query = OperationQueryArgs::default().with_actions(filter.actions);
        for target in &filter.targets {
            match EntityName::parse(target)? {
                EntityName::Application(tag) => query.applications.push(tag.id().into()),
                EntityName::Machine(tag) => query.machines.push(tag.id().into()),
                _ => query.units.push(self.unit(target)?.tag().await?.id().into()),
            }
        }
        let mut found = self.list_operations(query.clone()).await?;
        if !filter.targets.is_empty() {
            // Juju 2 and 3 take an application without units for no filter at all.
            found.retain(|operation| is_on(operation, &query));
        } else if query.actions.is_empty() && self.release().omits_machine_operations() {
            query.machines = self.status_without_storage().await?.machines().map(|(id, _)| id.into()).collect();
            if !query.machines.is_empty() {
                found.extend(self.list_operations(query).await?);
            }
        }
        // Juju filters by a stored status, which may lag behind the one that it reports.
        found.retain(|operation| filter.statuses.is_empty() || filter.statuses.contains(&operation.status));
        found.sort_by_key(|operation| operation.operation.id().parse::<u64>().ok());
        found.dedup_by(|later, kept| {
            let is_same = later.operation == kept.operation;
            if is_same {
                later.actions.retain(|task| !kept.actions.contains(task));
                kept.actions.append(&mut later.actions);
            }
            is_same
        });
        Ok(found)
    }

    /// Returns an operation with each of its tasks, their logs and their output so far.
    ///
    /// # Errors
    ///
    /// An unknown id is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let info = model.operation_info("41").await?;
    /// println!("{} is {}", info.summary, info.status);
    /// # Ok(()) }
    /// ```
    pub async fn operation_info(&self, id: impl AsRef<str>) -> Result<OperationResult> {
        let tag = OperationTag::new(id)?;
        let found = self.connection().action()?.operations([tag]).await?.results.pop();
        checked(found.ok_or_else(|| bad_reply("the controller did not describe the operation"))?)
    }

    /// Finds an operation by its id, to wait for it or to cancel it.
    ///
    /// # Errors
    ///
    /// An unknown id is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.operation("41").await?.cancel().await?;
    /// # Ok(()) }
    /// ```
    pub async fn operation(&self, id: impl AsRef<str>) -> Result<Operation> {
        let requests = self.operation_info(id).await?.actions.into_iter().filter_map(|task| task.action);
        let ids: Vec<_> = requests.map(|request| request.tag.id().to_owned()).collect();
        Ok(Operation { tasks: try_join_all(ids.into_iter().map(|id| self.task(id))).await? })
    }

    /// Reads every page.
    async fn list_operations(&self, mut query: OperationQueryArgs) -> Result<Vec<OperationResult>> {
        let mut found = Vec::new();
        loop {
            let page = self.connection().action()?.list_operations(&query).await?;
            let is_last = !page.truncated || page.results.is_empty();
            for operation in page.results {
                found.push(checked(operation)?);
            }
            if is_last {
                return Ok(found);
            }
            query.offset = Some(found.len() as i64);
        }
    }
}

fn checked(operation: OperationResult) -> Result<OperationResult> {
    operation.error.clone().map_or(Ok(operation), |error| Err(error.into()))
}

fn is_on(operation: &OperationResult, query: &OperationQueryArgs) -> bool {
    let mut receivers = operation.actions.iter().filter_map(|task| task.action.as_ref()?.receiver.parse::<Tag>().ok());
    receivers.any(|receiver| {
        let has = |names: &[Text], name: &str| names.iter().any(|each| each == name);
        match UnitTag::try_from(receiver.clone()) {
            Ok(unit) => has(&query.units, &unit.id()) || has(&query.applications, unit.application().id()),
            Err(_) => has(&query.machines, &receiver.id()),
        }
    })
}
