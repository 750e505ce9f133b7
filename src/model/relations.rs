//! Relating applications.

use super::codes::with_usual_code;
use crate::Result;
use crate::model::{Model, Remove};
use crate::types::{AddRelation, CharmRelation, DestroyRelation, EndpointStatus, Map, RelationEnd, RelationStatus};

/// Each end is `application`, or `application:endpoint` where there is a choice.
impl Model {
    /// Relates two applications, and gives the endpoint that each uses, by the application's name.
    pub async fn integrate(&self, one: impl ToString, other: impl ToString) -> Result<Map<CharmRelation>> {
        let args = AddRelation::default().with_endpoints(ends(one, other)?.map(|end| end.to_string()));
        self.connection.application()?.add_relation(&args).await.map_err(with_usual_code)
    }

    /// Removes the relation between two applications.
    pub async fn remove_relation(&self, one: impl ToString, other: impl ToString, how: Remove) -> Result<()> {
        let ends = ends(one, other)?;
        how.check_spares_storage("a relation")?;
        let mut args = DestroyRelation::default().with_endpoints(ends.iter().map(RelationEnd::to_string));
        args.force = how.force.then_some(true);
        self.connection.application()?.destroy_relation(&args).await.map_err(with_usual_code)?;
        let remains = || async {
            let status = self.status().await?;
            let relation = status.relations.iter().find(|relation| joins(relation, &ends));
            Ok(relation.map(|relation| format!("it is {}", relation.status.status)))
        };
        how.until_gone(self.connection(), format!("the relation of {} and {}", ends[0], ends[1]), remains).await
    }
}

fn ends(one: impl ToString, other: impl ToString) -> Result<[RelationEnd; 2]> {
    Ok([one.to_string().parse()?, other.to_string().parse()?])
}

fn joins(relation: &RelationStatus, ends: &[RelationEnd; 2]) -> bool {
    let is = |end: &RelationEnd, endpoint: &EndpointStatus| {
        endpoint.application == end.application() && end.endpoint().is_none_or(|name| endpoint.name == name)
    };
    ends.iter().all(|end| relation.endpoints.iter().any(|endpoint| is(end, endpoint)))
}
