//! Listing and finding offers.

use super::offers::Offer;
use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    use api::ApplicationOffers as Offers;
    const FILTER: &str = "owner_name model_qualifier model_name offer_name application_name endpoints";
    routes.on(Offers::LIST_APPLICATION_OFFERS, FILTER, |call, filters| {
        let scopes = scopes(call, &filters)?;
        let is_admin = scopes.iter().all(|(model, _)| call.state.allows(&model.grants, call.user, &Access::Admin));
        ensure(is_admin, permission_denied)?;
        search(call, &scopes)
    });
    routes.on(Offers::FIND_APPLICATION_OFFERS, FILTER, |call, filters| match &filters[..] {
        // Only a lone filter may leave the model open.
        [filter] if filter.model_name.is_empty() => {
            search(call, &call.state.models.values().map(|model| (model, filter)).collect::<Vec<_>>())
        }
        _ => search(call, &scopes(call, &filters)?),
    });
}

/// Each filter, with the model that it names.
fn scopes<'a>(call: &'a Call<'_>, filters: &'a [OfferFilter]) -> Result<Vec<(&'a Model, &'a OfferFilter)>> {
    ensure(!filters.is_empty(), || failure("a search needs at least one offer filter"))?;
    let scope = |filter: &'a OfferFilter| {
        ensure(!filter.model_name.is_empty(), || failure("each offer filter needs a model name"))?;
        let named = [&filter.owner_name, &filter.model_qualifier].into_iter().find(|owner| !owner.is_empty());
        let owner = named.map_or(call.user.id(), |owner| owner.as_str());
        Ok((call.state.find_model(&format!("{owner}/{}", filter.model_name))?, filter))
    };
    filters.iter().map(scope).collect()
}

fn search(call: &Call<'_>, scopes: &[(&Model, &OfferFilter)]) -> Result<Vec<ApplicationOfferAdminDetails>> {
    let mut found = BTreeMap::new();
    for (model, filter) in scopes {
        let is_plain = filter.offer_name.chars().all(|it| it.is_ascii_alphanumeric() || "-^$".contains(it));
        ensure(is_plain, || unmodelled(format_args!("the pattern {:?} for an offer's name", filter.offer_name)))?;
        let seen = model.offers.values().filter(|offer| call.may(model, offer, &Access::Read));
        for offer in seen.filter(|offer| matches(filter, model, offer)) {
            found.insert((&model.tag, &offer.name), call.describe(model, offer));
        }
    }
    Ok(found.into_values().collect())
}

fn matches(filter: &OfferFilter, model: &Model, offer: &Offer) -> bool {
    let is = |wanted: &str, found: &str| wanted.is_empty() || wanted == found;
    let has = |wanted: &EndpointFilterAttributes| {
        let mut endpoints = offer.endpoints.iter();
        endpoints
            .any(|it| is(&wanted.name, &it.name) && is(&wanted.role, &it.role) && is(&wanted.interface, &it.interface))
    };
    // Juju 3 takes `^` and `$` for the ends of the name. Juju 4 drops them, and looks for the rest anywhere in it.
    let pattern = filter.offer_name.as_str();
    let pattern = model.release().pick(pattern, pattern.trim_start_matches('^').trim_end_matches('$'));
    format!("^{}$", offer.name).contains(pattern)
        && is(&filter.application_name, &offer.application)
        && (filter.endpoints.is_empty() || filter.endpoints.iter().any(has))
}
