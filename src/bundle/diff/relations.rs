//! Compares relations.

use std::collections::{BTreeMap, BTreeSet};

use super::{Draft, Inputs, Phase};
use crate::bundle::Step;
use crate::bundle::outline::Outlines;
use crate::types::{EndpointStatus, RelationEnd};

pub fn diff(inputs: &Inputs<'_>, outlines: &Outlines<'_>, draft: &mut Draft) {
    let status = &inputs.state.status;
    // A relation that another model made to an offer is not this model's to remove.
    let is_own = |end: &EndpointStatus| {
        status.applications.contains_key(&end.application) || status.remote_applications.contains_key(&end.application)
    };
    let mut present = BTreeMap::<_, Vec<_>>::new();
    for relation in &status.relations {
        if let [one, other] = &relation.endpoints[..]
            && is_own(one)
            && is_own(other)
        {
            let ends = sorted([one, other].map(|end| format!("{}:{}", end.application, end.name)));
            present.entry(sorted([one, other].map(|end| end.application.as_str()))).or_default().push(ends);
        }
    }
    let (mut named, mut added) = (BTreeSet::new(), BTreeSet::new());
    for relation in &inputs.spec.relations {
        let ends = outlines
            .complete(relation)
            .ok()
            .flatten()
            .unwrap_or_else(|| relation.each_ref().map(RelationEnd::to_string));
        let candidates = present.get(&sorted(relation.each_ref().map(RelationEnd::application))).into_iter().flatten();
        let found: Vec<_> =
            candidates.filter(|has| ends.iter().all(|end| has.iter().any(|has| covers(end, has)))).collect();
        if found.is_empty() && added.insert(sorted(ends.clone())) {
            draft.add(Step::Integrate { ends }, None);
        }
        named.extend(found);
    }
    let wanted_ends: BTreeSet<_> = added.iter().flatten().map(String::as_str).collect();
    for ends in present.values().flatten().filter(|ends| !named.contains(ends)) {
        // An endpoint may take only one relation, and the next charm may lack it.
        let is_in_the_way = ends.iter().any(|end| {
            let application = end.split(':').next().unwrap_or_default();
            wanted_ends.contains(end.as_str())
                || wanted_ends.contains(application)
                || inputs.plan.choices.get(application).is_some_and(|choice| choice.is_different)
        });
        draft.prune(
            if is_in_the_way { Phase::Detach } else { Phase::Trim },
            Step::RemoveRelation { ends: ends.clone() },
        );
    }
}

fn sorted<T: Ord>(mut pair: [T; 2]) -> [T; 2] {
    pair.sort();
    pair
}

/// Returns whether `end`, which may name no endpoint, stands for `application:endpoint`.
fn covers(end: &str, whole: &str) -> bool {
    whole.strip_prefix(end).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}
