//! Relating applications.

use super::journal::Cause;
use crate::Result;
use crate::model::{Model, Remove};
use crate::options::StrOr;
use crate::types::{
    AddRelation, CharmRelation, DestroyRelation, EndpointStatus, Map, RelationEnd, RelationStatus, Text,
};

/// Each end is `application`, or `application:endpoint` where there is a choice.
impl Model {
    /// Relates two applications that the model has or has consumed.
    pub(crate) async fn relate(&self, ends: [RelationEnd; 2], via: Vec<Text>) -> Result<Map<CharmRelation>> {
        let args = AddRelation::default().with_endpoints(ends.map(|end| end.to_string())).with_via_cidrs(via);
        let before = self.before_change().await?;
        let endpoints = self.connection.application()?.add_relation(&args).await?;
        let causes = endpoints.iter().flat_map(|(application, own)| {
            let cause = |other: &Text| Cause::RelationAdded { endpoint: own.name.clone(), other: other.clone() };
            let other = endpoints.keys().find(|other| *other != application);
            other.map(|other| (application.clone(), cause(other)))
        });
        before.record(&Ok(()), causes, true);
        Ok(endpoints)
    }

    /// Removes the relation between two applications.
    ///
    /// # Errors
    ///
    /// A relation that does not exist is [not found](crate::Error::is_not_found). If [`Remove::wait`] runs out, the
    /// error is [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.remove_relation("shop", "postgresql", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_relation(
        &self,
        one: impl StrOr<RelationEnd>,
        other: impl StrOr<RelationEnd>,
        how: Remove,
    ) -> Result<()> {
        let ends = ends(one, other)?;
        how.refuse_storage("a relation")?;
        let mut args = DestroyRelation::default().with_endpoints(ends.iter().map(RelationEnd::to_string));
        (args.force, args.max_wait) = (how.force.then_some(true), how.max_wait);
        let before = self.before_change().await?;
        let outcome = self.connection.application()?.destroy_relation(&args).await;
        before.record_removed_relations(&outcome, |relation| joins(relation, &ends), !how.force);
        outcome?;
        let remains = || async {
            let status = self.status_without_storage().await?;
            let relation = status.relations.iter().find(|relation| joins(relation, &ends));
            Ok(relation.map(|relation| format!("it is {}", relation.status.status)))
        };
        how.until_gone(self.connection(), format!("the relation of {} and {}", ends[0], ends[1]), remains).await
    }
}

fn ends(one: impl StrOr<RelationEnd>, other: impl StrOr<RelationEnd>) -> Result<[RelationEnd; 2]> {
    Ok([one.to_string().parse()?, other.to_string().parse()?])
}

fn joins(relation: &RelationStatus, ends: &[RelationEnd; 2]) -> bool {
    let is = |end: &RelationEnd, endpoint: &EndpointStatus| {
        endpoint.application == end.application() && end.endpoint().is_none_or(|name| endpoint.name == name)
    };
    ends.iter().all(|end| relation.endpoints.iter().any(|endpoint| is(end, endpoint)))
}
