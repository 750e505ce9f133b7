//! Compares offers, and the offers of other models that are consumed.

use std::collections::BTreeSet;

use super::{Draft, Inputs, Phase};
use crate::bundle::Step;
use crate::bundle::fault::Faults;
use crate::bundle::spec::{At, OFFER_ACCESS, OfferSpec};
use crate::types::OfferUrl;

pub fn diff(inputs: &Inputs<'_>, draft: &mut Draft, faults: &mut Faults) {
    let (spec, status) = (inputs.spec, &inputs.state.status);
    let mut named = BTreeSet::new();
    for (application, wanted) in &spec.applications {
        for (name, wanted) in &wanted.offers {
            named.insert(name.as_str());
            offer(inputs, application, name, wanted, draft, faults);
        }
    }
    for name in status.offers.keys().filter(|name| !named.contains(name.as_str())) {
        draft.prune(Phase::Trim, Step::RemoveOffer { offer: name.into() });
    }
    for (name, url) in &spec.saas {
        match status.remote_applications.get(name) {
            Some(present) if present.offer_url.parse().is_ok_and(|present| !same_offer(&present, url)) => {
                faults.add(
                    &url.place,
                    format!("the model has consumed {} as {name}; remove that first", present.offer_url),
                );
            }
            Some(_) => {}
            None if status.applications.contains_key(name) => {
                faults
                    .add(&url.place, format!("the model has an application named {name}; remove that, or rename one"));
            }
            None => draft.prepare(name, Step::Consume { name: name.clone(), url: url.to_string() }),
        }
    }
    for (name, present) in &status.remote_applications {
        if !spec.saas.contains_key(name.as_str()) && present.life.is_alive() {
            draft.prune(Phase::Remove, Step::RemoveConsumed { name: name.into() });
        }
    }
}

fn offer(
    inputs: &Inputs<'_>,
    application: &str,
    name: &str,
    wanted: &At<OfferSpec>,
    draft: &mut Draft,
    faults: &mut Faults,
) {
    let present = inputs.state.status.offers.get(name);
    if let Some(other) = present.map(|it| &it.application_name).filter(|other| *other != application) {
        return faults.add(&wanted.place, format!("the model's offer {name} is of {other}; remove that first"));
    }
    let offered: BTreeSet<_> = present.iter().flat_map(|it| it.endpoints.keys()).map(String::from).collect();
    let step = |endpoints: &BTreeSet<String>, exists| {
        let endpoints = endpoints.iter().cloned().collect();
        Step::Offer { offer: name.to_owned(), application: application.to_owned(), endpoints, exists }
    };
    let is_lacking = !wanted.endpoints.is_subset(&offered);
    let must_change = is_lacking || (inputs.plan.options.prune && offered != wanted.endpoints);
    if present.is_some() && must_change && !inputs.plan.model.release().can_change_offers() {
        return faults
            .add(&wanted.place, format!("Juju 4 cannot change the endpoints of the offer {name}; remove it first"));
    }
    let mut previous = is_lacking.then(|| draft.add(step(&(&offered | &wanted.endpoints), present.is_some()), None));
    if !offered.is_subset(&wanted.endpoints) {
        draft.prune(Phase::Trim, step(&wanted.endpoints, true));
    }
    let level = |access: &str| OFFER_ACCESS.iter().position(|each| *each == access);
    for (user, access) in &wanted.access {
        let mut users = inputs.state.offer_users.get(name).into_iter().flatten();
        let local = user.strip_suffix("@local").unwrap_or(user);
        if !users.any(|it| it.user.eq_ignore_ascii_case(local) && level(it.access.as_str()) >= level(access)) {
            previous = Some(
                draft.add(Step::Grant { offer: name.to_owned(), user: user.clone(), access: access.clone() }, previous),
            );
        }
    }
}

/// Each client has its own names for controllers, and an owner may be left out.
fn same_offer(one: &OfferUrl, other: &OfferUrl) -> bool {
    (one.model(), one.offer()) == (other.model(), other.offer())
        && one.owner().zip(other.owner()).is_none_or(|(one, other)| one == other)
}
