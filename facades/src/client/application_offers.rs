use crate::prelude::*;

facade! {
    /// Offering applications to other models, and finding what others offer.
    pub ApplicationOffers: controller;

    v1 {
        /// The offer at each URL.
        #[pairs = offer_urls]
        read bulk fn application_offers(OfferUrls) -> [result: ApplicationOfferAdminDetails];
        /// Withdraws offers. One that has connections needs `force`.
        #[pairs = offer_urls]
        bulk fn destroy_offers(DestroyApplicationOffers) -> [()];
        /// The offers that match any filter, among those that the user may see.
        read fn find_application_offers("Filters": [OfferFilter]) -> results: Vec<ApplicationOfferAdminDetails>;
        /// `get_consume_details` before version 3, which cannot name another user.
        #[wire = "GetConsumeDetails", pairs = offer_urls]
        read bulk fn get_consume_details_by_url(OfferUrls) -> [ConsumeOfferDetailsResult];
        /// The offers that match any filter, with their connections, for a model's administrators.
        read fn list_application_offers("Filters": [OfferFilter]) -> results: Vec<ApplicationOfferAdminDetails>;
        /// Grants or revokes users' access to offers.
        bulk fn modify_offer_access(changes: [ModifyOfferAccess]) -> [()];
        /// Offers applications' endpoints to other models. From Juju 3.6 on, a call takes exactly one.
        bulk fn offer("Offers": [AddApplicationOffer]) -> [()];
        /// What a consumer would see of the offer at each URL.
        #[pairs = offer_urls]
        read bulk fn remote_application_info(OfferUrls) -> [result: RemoteApplicationInfo];
        change get_consume_details_by_url { - bakery_version }
    }
    v2: v1 {}
    v3: v2 {
        remove get_consume_details_by_url;
        /// All that `Application::consume` needs for each offer, macaroon included.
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
    struct OfferUrls { bakery_version: Option<i64>, offer_urls: Vec<Text> }
    /// An offer. Only its administrators see the application, charm and connections.
    struct ApplicationOfferAdminDetails {
        source_model_tag: ModelTag, offer_uuid: Text, offer_url: Text, offer_name: Text, application_description: Text,
        application_name: Text, charm_url: Text, connections: Vec<OfferConnection>, endpoints: Vec<RemoteEndpoint>,
        users: Vec<OfferUserDetails>, bindings: Map<Text>, spaces: Vec<RemoteSpace>,
    }
    /// A relation that another model has to an offer.
    struct OfferConnection {
        source_model_tag: ModelTag, relation_id: i64, username: Text, endpoint: Text, status: EntityStatus,
        ingress_subnets: Vec<Text>,
    }
    /// The offers to withdraw.
    struct DestroyApplicationOffers { offer_urls: Vec<Text>, force: Option<bool> }
    /// Which offers to find. Juju 4 names a model's owner in `model_qualifier`, and earlier releases in `owner_name`.
    struct OfferFilter {
        model_qualifier: Text, model_name: Text, offer_name: Text, application_name: Text,
        application_description: Text, application_user: Text, endpoints: Vec<EndpointFilterAttributes>,
        connected_users: Vec<UserTag>, allowed_users: Vec<UserTag>, owner_name: Text,
    }
    /// An endpoint that an offer must have. An empty field matches any.
    struct EndpointFilterAttributes { role: Text, interface: Text, name: Text }
    /// Offers, and the user who will consume them if that is not the caller.
    struct ConsumeOfferDetailsArg { offer_urls: OfferUrls, user_tag: Option<UserTag> }
    /// An offer, the controller that hosts it, and the macaroon that admits a consumer.
    struct ConsumeOfferDetailsResult {
        external_controller: Option<ExternalControllerInfo>, macaroon: Option<Macaroon>,
        offer: Option<ApplicationOfferDetails>,
    }
    /// An offer as a consumer sees it.
    struct ApplicationOfferDetails {
        source_model_tag: ModelTag, offer_uuid: Text, offer_url: Text, offer_name: Text, application_description: Text,
        endpoints: Vec<RemoteEndpoint>, users: Vec<OfferUserDetails>, bindings: Map<Text>, spaces: Vec<RemoteSpace>,
    }
    /// A change in a user's access to an offer.
    struct ModifyOfferAccess { user_tag: UserTag, action: AccessChange, access: Access, offer_url: Text }
    /// A new offer. `endpoints` maps each offered name to the charm's own.
    struct AddApplicationOffer {
        model_tag: ModelTag, offer_name: Text, application_name: Text, application_description: Text,
        endpoints: Map<Text>, owner_tag: Option<UserTag>,
    }
    /// A summary of an offer.
    struct RemoteApplicationInfo {
        model_tag: ModelTag, name: Text, description: Text, offer_url: Text, endpoints: Vec<RemoteEndpoint>,
        icon_url_path: Text, source_model_label: Text,
    }
}
