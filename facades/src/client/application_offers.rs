use crate::prelude::*;

facade! {
    /// Offering applications to other models, and finding what others offer.
    pub ApplicationOffers: controller;

    v1 {
        /// The offer at each URL. Needs `read` on an offer, or `admin` on its model, to see it.
        #[pairs = offer_urls]
        read bulk fn application_offers(OfferUrls) -> [result: ApplicationOfferAdminDetails];
        /// Withdraws offers. One that has connections needs `force`. Needs `admin` on the model.
        #[pairs = offer_urls]
        bulk fn destroy_offers(DestroyApplicationOffers) -> [()];
        /// The offers that match any filter, among those that the user may see. Needs `read` on an offer, or `admin` on
        /// its model, to see it.
        read fn find_application_offers("Filters": [OfferFilter]) -> results: Vec<ApplicationOfferAdminDetails>;
        /// `get_consume_details` before version 3, which cannot name another user. Needs `consume` on the offer, or
        /// `admin` on its model.
        #[wire = "GetConsumeDetails", pairs = offer_urls]
        read bulk fn get_consume_details_by_url(OfferUrls) -> [ConsumeOfferDetailsResult];
        /// The offers that match any filter, with their connections, for a model's administrators. Needs `admin` on the
        /// model.
        read fn list_application_offers("Filters": [OfferFilter]) -> results: Vec<ApplicationOfferAdminDetails>;
        /// Grants or revokes users' access to offers. Needs `admin` on the offer or on its model.
        bulk fn modify_offer_access(changes: [ModifyOfferAccess]) -> [()];
        /// Offers applications' endpoints to other models. From Juju 3.6 on, a call takes exactly one. Needs `admin` on
        /// the model.
        bulk fn offer("Offers": [AddApplicationOffer]) -> [()];
        /// What a consumer would see of the offer at each URL. Needs `consume` on the offer, or `admin` on its model.
        #[pairs = offer_urls]
        read bulk fn remote_application_info(OfferUrls) -> [result: RemoteApplicationInfo];
    }
    v2: v1 {
        change application_offers { + bakery_version since "2.8.10" }
        change get_consume_details_by_url { + bakery_version since "2.8.10" }
        change remote_application_info { + bakery_version since "2.8.10" }
    }
    v3: v2 {
        remove get_consume_details_by_url;
        /// All that `Application::consume` needs for each offer, macaroon included. Needs `consume` on the offer, or
        /// `admin` on its model, and `superuser` to ask for another user.
        read bulk fn get_consume_details(ConsumeOfferDetailsArg) -> [ConsumeOfferDetailsResult];
    }
    v4: v3 {
        change application_offers { + bakery_version }
        change offer { + owner_tag }
        change remote_application_info { + bakery_version }
    }
    v5: v4 {}
    v6: v5 {
        change find_application_offers { + model_qualifier, - owner_name }
        change list_application_offers { + model_qualifier, - owner_name }
    }

    /// Offers, each as `OWNER/MODEL.OFFER`.
    struct OfferUrls {
        /// The newest format of macaroon that the client can read.
        bakery_version: Option<i64>,
        /// Each as `OWNER/MODEL.OFFER`.
        offer_urls: Vec<Text>,
    }
    /// An offer. Only its administrators see the application, charm and connections.
    struct ApplicationOfferAdminDetails {
        /// The model that makes the offer.
        source_model_tag: ModelTag,
        offer_uuid: Text,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        offer_name: Text, application_description: Text, application_name: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        connections: Vec<OfferConnection>, endpoints: Vec<RemoteEndpoint>, users: Vec<OfferUserDetails>,
        /// The name of the space that each endpoint is bound to.
        bindings: Map<Text>,
        spaces: Vec<RemoteSpace>,
    }
    /// A relation that another model has to an offer.
    struct OfferConnection {
        /// The model that consumes the offer.
        source_model_tag: ModelTag,
        relation_id: i64,
        /// The user who made the connection.
        username: Text,
        endpoint: Text, status: EntityStatus,
        /// The networks that the consumer's traffic comes from, as CIDRs.
        ingress_subnets: Vec<Text>,
    }
    /// The offers to withdraw.
    struct DestroyApplicationOffers {
        /// Each as `OWNER/MODEL.OFFER`.
        offer_urls: Vec<Text>,
        /// Withdraws an offer even if it has connections, and removes them.
        force: Option<bool>,
    }
    /// Which offers to find.
    struct OfferFilter {
        /// The name of the model's owner, on Juju 4.
        model_qualifier: Text,
        model_name: Text, offer_name: Text, application_name: Text, application_description: Text,
        application_user: Text, endpoints: Vec<EndpointFilterAttributes>,
        /// Matches the offers that one of these users has a relation to.
        connected_users: Vec<UserTag>,
        /// Matches the offers that one of these users may consume.
        allowed_users: Vec<UserTag>,
        /// The name of the model's owner, before Juju 4.
        owner_name: Text,
    }
    /// An endpoint that an offer must have. An empty field matches any.
    struct EndpointFilterAttributes {
        /// `provider`, `requirer` or `peer`.
        role: Text,
        /// The protocol that both ends of a relation must share, such as `pgsql`.
        interface: Text,
        name: Text,
    }
    /// Offers, and the user who will consume them if that is not the caller.
    struct ConsumeOfferDetailsArg {
        offer_urls: OfferUrls,
        /// `None` means the caller.
        user_tag: Option<UserTag>,
    }
    /// An offer, the controller that hosts it, and the macaroon that admits a consumer.
    struct ConsumeOfferDetailsResult {
        /// How to reach the controller that hosts the offer.
        external_controller: Option<ExternalControllerInfo>,
        /// Proves to the offering controller that the user may consume the offer.
        macaroon: Option<Macaroon>,
        offer: Option<ApplicationOfferDetails>,
    }
    /// An offer as a consumer sees it.
    struct ApplicationOfferDetails {
        /// The model that makes the offer.
        source_model_tag: ModelTag,
        offer_uuid: Text,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        offer_name: Text, application_description: Text, endpoints: Vec<RemoteEndpoint>, users: Vec<OfferUserDetails>,
        /// The name of the space that each endpoint is bound to.
        bindings: Map<Text>,
        spaces: Vec<RemoteSpace>,
    }
    /// A change in a user's access to an offer.
    struct ModifyOfferAccess {
        user_tag: UserTag, action: AccessChange, access: Access,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
    }
    /// A new offer.
    struct AddApplicationOffer {
        model_tag: ModelTag, offer_name: Text, application_name: Text, application_description: Text,
        /// The charm's name for each endpoint, by the name that it is offered under.
        endpoints: Map<Text>,
        /// The offer's administrator. `None` means the caller.
        owner_tag: Option<UserTag>,
    }
    /// A summary of an offer.
    struct RemoteApplicationInfo {
        model_tag: ModelTag, name: Text, description: Text,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        endpoints: Vec<RemoteEndpoint>, icon_url_path: Text,
        /// The name of the offering model.
        source_model_label: Text,
    }
}
