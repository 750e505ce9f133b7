//! Offers, and their use from other models. No data crosses between the models.

use super::access::Grants;
use super::status::entity_status;
use crate::fake::model::Remote;
use crate::fake::prelude::*;
use crate::fake::state::new_uuid;

pub struct Offer {
    pub uuid: Text,
    pub name: Text,
    pub application: Text,
    pub grants: Grants,
    /// Under the names that consumers see.
    pub endpoints: Vec<RemoteEndpoint>,
    /// The charm's names for them.
    pub own_endpoints: Vec<Text>,
    description: Text,
}

impl State {
    /// Returns the relations to an offer that this controller's models have joined.
    pub fn connections<'a>(&'a self, offer: &'a Offer) -> impl Iterator<Item = OfferConnection> {
        let remotes = self.models.values().flat_map(|model| model.remotes.iter().map(move |remote| (model, remote)));
        remotes.filter(|(_, (_, remote))| remote.offer.offer_uuid == offer.uuid).flat_map(|(model, (name, remote))| {
            let joined = model.relations.iter().filter(|(_, relation)| relation.status.status == Status::Joined);
            joined.filter_map(move |(id, relation)| {
                let connection = OfferConnection::default()
                    .with_source_model_tag(&model.tag)
                    .with_relation_id(*id)
                    .with_username(remote.consumer.id())
                    .with_endpoint(&relation.end_of(name)?.relation.name);
                Some(connection.with_status(entity_status(&relation.status)))
            })
        })
    }

    pub fn offer_status(&self, model: &Model, offer: &Offer) -> ApplicationOfferStatus {
        let connected = self.connections(offer).count() as i64;
        ApplicationOfferStatus::default()
            .with_offer_name(&offer.name)
            .with_application_name(&offer.application)
            .with_charm(model.application(&offer.application).map_or("", |it| it.charm_url.as_str()))
            .with_endpoints(map(offer.endpoints.iter().map(|endpoint| (&endpoint.name, endpoint.clone()))))
            .with_active_connected_count(connected)
            .with_total_connected_count(connected)
    }
}

impl Call<'_> {
    /// A model's administrators may do anything with its offers. In Juju 4 its readers see them too.
    pub fn may(&self, model: &Model, offer: &Offer, needs: &Access) -> bool {
        let of_model = if *needs == Access::Read && model.release().is_4() { Access::Read } else { Access::Admin };
        self.state.allows(&offer.grants, self.user, needs) || self.state.allows(&model.grants, self.user, &of_model)
    }

    fn offer(&self, url: &str, needs: &Access) -> Result<(&Model, &Offer)> {
        let parsed: OfferUrl = url.parse()?;
        ensure(parsed.controller().is_none(), || not_supported("query for non-local application offers"))?;
        let model =
            self.state.find_model(&format!("{}/{}", parsed.owner().unwrap_or(self.user.id()), parsed.model()))?;
        // To one who may not see an offer it is missing, until they try to change it or, in Juju 4, to consume it.
        let hides = *needs == Access::Read || (*needs == Access::Consume && !model.release().is_4());
        let offer = model.offers.get(parsed.offer()).filter(|offer| !hides || self.may(model, offer, &Access::Read));
        let offer = offer.ok_or_else(|| not_found("application offer", url))?;
        ensure(self.may(model, offer, needs), permission_denied)?;
        Ok((model, offer))
    }

    pub fn describe(&self, model: &Model, offer: &Offer) -> ApplicationOfferAdminDetails {
        let is_admin = self.may(model, offer, &Access::Admin);
        let users = offer.grants.iter().filter(|(user, _)| is_admin || *user == self.user).map(|(user, access)| {
            let details = OfferUserDetails::default().with_user(user.id()).with_access(access.clone());
            details.with_display_name(self.state.display_name(user))
        });
        let details = ApplicationOfferAdminDetails::default()
            .with_source_model_tag(&model.tag)
            .with_offer_uuid(&offer.uuid)
            .with_offer_name(&offer.name)
            .with_offer_url(format!("{}/{}.{}", model.owner.id(), model.name, offer.name))
            .with_application_description(&offer.description)
            .with_endpoints(offer.endpoints.clone())
            .with_users(users);
        if !is_admin {
            return details;
        }
        let charm_url = self.state.offer_status(model, offer).charm;
        details
            .with_application_name(&offer.application)
            .with_charm_url(charm_url)
            .with_connections(self.state.connections(offer))
    }
}

pub fn route(routes: &mut Routes) {
    use api::ApplicationOffers as Offers;
    routes.on_each(
        Offers::OFFER,
        "model_tag offer_name application_name application_description endpoints owner_tag",
        add,
    );
    routes.on(Offers::APPLICATION_OFFERS, "offer_urls bakery_version", |call, request| {
        each(request.offer_urls, |url| {
            call.offer(&url, &Access::Read).map(|(model, offer)| call.describe(model, offer))
        })
    });
    routes.on(Offers::GET_CONSUME_DETAILS, "offer_urls", |call, request| {
        each(request.offer_urls.offer_urls, |url| consume_details(call, &url))
    });
    routes.on_each(Offers::MODIFY_OFFER_ACCESS, "user_tag action access offer_url", |call, change| {
        let (model, offer) = call.offer(&change.offer_url, &Access::Admin)?;
        let (model, name) = (model.tag.clone(), offer.name.clone());
        call.state.check_grantee(&change.user_tag)?;
        let offer = call.state.model_mut(model.id())?.offers.get_mut(&name).ok_or_else(|| not_found("offer", &name))?;
        offer.grants.change(&change.user_tag, &change.action, &change.access)
    });
    routes.on(Offers::DESTROY_OFFERS, "offer_urls force", |call, request| {
        each(request.offer_urls, |url| destroy(call, &url, request.force == Some(true)))
    });
    const CONSUME: &str = "source_model_tag offer_uuid offer_url offer_name application_description application_alias \
        endpoints external_controller macaroon users";
    routes.on(api::Application::CONSUME, CONSUME, |call, offers| {
        let consumer = call.user;
        let model = call.model_mut(Access::Write)?;
        each(offers, |offer| consume(model, consumer, offer))
    });
}

fn add(call: &mut Call<'_>, request: AddApplicationOffer) -> Result<()> {
    let model = call.state.model_for(call.user, request.model_tag.id(), &Access::Admin)?;
    let application = request.application_name;
    let charm = &model.application(&application)?.charm;
    let name = if request.offer_name.is_empty() { application.clone() } else { request.offer_name };
    ApplicationTag::new(&name).map_err(|_| not_valid(format_args!("offer name {name:?}")))?;
    let endpoint = |(alias, own): (&Text, &Text)| {
        let CharmRelation { role, interface, limit, .. } =
            model.candidates(&format!("{application}:{own}"))?.remove(0).relation;
        Ok(RemoteEndpoint::default().with_name(alias).with_role(role).with_interface(interface).with_limit(limit))
    };
    let endpoints = request.endpoints.iter().map(endpoint).collect::<Result<_>>()?;
    let own_endpoints = request.endpoints.values().cloned().collect();
    let description = Some(request.application_description).filter(|it| !it.is_empty());
    let description = description.unwrap_or_else(|| charm.meta.description.clone());
    let owner = request.owner_tag.filter(|tag| !tag.is_empty());
    ensure(owner.is_some() || !call.state.settings.is_jaas, || refusal(ErrorCode::BadRequest, "JAAS needs the owner"))?;
    let owner = owner.unwrap_or_else(|| call.user.clone());
    let model = call.state.model_mut(request.model_tag.id())?;
    // Juju 3 updates an offer that exists.
    ensure(!model.release().is_4() || !model.offers.contains_key(&name), || {
        already_exists(format_args!("offer {name:?}"))
    })?;
    let (uuid, grants) = model
        .offers
        .remove(&name)
        .map_or_else(|| (new_uuid().into(), Grants::for_offer(&owner)), |it| (it.uuid, it.grants));
    model.offers.insert(name.clone(), Offer { uuid, name, application, grants, description, endpoints, own_endpoints });
    Ok(())
}

fn destroy(call: &mut Call<'_>, url: &str, force: bool) -> Result<()> {
    let (model, offer) = call.offer(url, &Access::Admin)?;
    let (model, name, uuid) = (model.tag.clone(), offer.name.clone(), offer.uuid.clone());
    let connections: Vec<_> = call.state.connections(offer).collect();
    let count = connections.len();
    ensure(force || count == 0, || {
        failure(format_args!("cannot delete application offer {name:?}: offer has {count} relations"))
    })?;
    call.state.model_mut(model.id())?.offers.remove(&name);
    for connection in connections {
        let consumer = call.state.model_mut(connection.source_model_tag.id())?;
        let terminated = consumer.new_status(Status::Terminated, "offer has been removed");
        let remotes = consumer.remotes.values_mut().filter(|remote| remote.offer.offer_uuid == uuid);
        remotes.for_each(|remote| remote.status = terminated.clone());
        consumer.destroy_relations(|id, _| id == connection.relation_id);
    }
    Ok(())
}

fn consume_details(call: &Call<'_>, url: &str) -> Result<ConsumeOfferDetailsResult> {
    let (model, offer) = call.offer(url, &Access::Consume)?;
    let described = call.describe(model, offer);
    let details = ApplicationOfferDetails::default()
        .with_source_model_tag(described.source_model_tag)
        .with_offer_uuid(described.offer_uuid)
        .with_offer_url(described.offer_url)
        .with_offer_name(described.offer_name)
        .with_application_description(described.application_description)
        .with_endpoints(described.endpoints)
        .with_users(described.users);
    let controller = ExternalControllerInfo::default()
        .with_controller_tag(&call.state.tag)
        .with_addrs(call.peer.addresses.iter().map(ToString::to_string))
        .with_ca_cert(call.peer.ca_cert.as_str());
    // It has a macaroon's form, with a signature of zeros that nothing here checks.
    let macaroon = Macaroon::new(json!({"i": offer.uuid, "s64": "A".repeat(43)}));
    Ok(ConsumeOfferDetailsResult::default()
        .with_offer(details)
        .with_external_controller(controller)
        .with_macaroon(macaroon))
}

fn consume(model: &mut Model, consumer: &UserTag, offer: ConsumeApplicationArg) -> Result<()> {
    let name =
        offer.application_alias.clone().filter(|alias| !alias.is_empty()).unwrap_or_else(|| offer.offer_name.clone());
    if model.remotes.get(&name).is_some_and(|remote| remote.offer.offer_uuid == offer.offer_uuid) {
        return Ok(());
    }
    ApplicationTag::new(&name).map_err(|_| not_valid(format_args!("name {name:?}")))?;
    model.check_name_is_free(&name)?;
    let status = model.new_status(Status::Unknown, "");
    model.remotes.insert(name, Remote { offer, consumer: consumer.clone(), status });
    Ok(())
}
