//! Offering an application's endpoints to other models.

use super::Controller;
use crate::compat::{takes_offer_owner, tripped_on_another_model};
use crate::error::{invalid, precondition, some_of, unsupported};
use crate::model::Remove;
use crate::options::StrOr;
use crate::retry::{retry_briefly, retry_listing};
use crate::tags::{ApplicationTag, ModelTag};
use crate::types::{
    AddApplicationOffer, ApplicationOfferAdminDetails, DestroyApplicationOffers, ErrorCode, Map, OfferFilter, OfferUrl,
    OfferUrls, RelationEnd, Text,
};
use crate::{Error, Result};

/// The options of [`Controller::offer`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Offer {
    model: String,
    endpoints: String,
    name: Option<String>,
    description: String,
    replaces: bool,
}

impl Offer {
    /// An offer of `application:endpoint[,endpoint…]` from a model, which is `[owner/]name` or a UUID.
    pub fn new(model: impl Into<String>, endpoints: impl Into<String>) -> Self {
        Self {
            model: model.into(),
            endpoints: endpoints.into(),
            name: None,
            description: String::new(),
            replaces: false,
        }
    }

    /// Sets the offer's name. The default is the application's.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the offer's description. The default, and on Juju 4 the only choice, is the charm's description.
    pub fn description(mut self, description: impl Into<String>) -> Self {
        self.description = description.into();
        self
    }

    /// Gives the offer of this name other endpoints.
    pub(crate) fn replacing(self) -> Self {
        Self { replaces: true, ..self }
    }

    fn to_params(&self) -> Result<AddApplicationOffer> {
        let Some((application, names)) = self.endpoints.split_once(':') else {
            return Err(invalid(format!("the offer {:?} names no endpoint (example: \"db:sql\")", self.endpoints)));
        };
        let mut endpoints = Map::<Text>::new();
        for name in names.split(',') {
            format!("{application}:{name}").parse::<RelationEnd>()?;
            endpoints.insert(name, name.into());
        }
        let name = self.name.as_deref().unwrap_or(application);
        ApplicationTag::new(name).map_err(|error| Error::from(error).context("the offer's name"))?;
        Ok(AddApplicationOffer::default()
            .with_application_name(application)
            .with_endpoints(endpoints)
            .with_offer_name(name)
            .with_application_description(&self.description))
    }
}

/// Offers. Each is named by an [`OfferUrl`] or its text, `[owner/]model.offer`.
impl Controller {
    /// Offers an application's endpoints, and returns the URL by which other models [consume](crate::Model::consume)
    /// them.
    ///
    /// Offering the same endpoints again changes nothing.
    ///
    /// # Errors
    ///
    /// A name that another application, or other endpoints, are offered under
    /// [already exists](crate::Error::is_already_exists). Juju refuses an unknown application or endpoint.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Offer;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let url = controller.offer(Offer::new("data", "postgresql:database")).await?;
    /// assert_eq!(url.to_string(), "admin/data.postgresql");
    /// # Ok(()) }
    /// ```
    pub async fn offer(&self, options: Offer) -> Result<OfferUrl> {
        let params = options.to_params()?;
        let model = self.model_info(&options.model).await?;
        let tag = ModelTag::new(&model.uuid)?;
        if !options.description.is_empty() && !self.connection().release_hosting(&tag).await?.can_describe_offers() {
            return Err(unsupported("Juju 4 gives an offer its charm's description, and no other"));
        }
        let url: OfferUrl = format!("{}/{}.{}", model.qualifier, model.name, params.offer_name).parse()?;
        if !options.replaces && self.is_offered_already(&url, &params).await? {
            return Ok(url);
        }
        let (offers, mut params) = (self.connection().application_offers()?, params.with_model_tag(tag));
        params.owner_tag = self.connection().user().filter(|_| takes_offer_owner(&offers.versions()));
        offers.offer([params]).one().await?;
        Ok(url)
    }

    /// Juju 2 and 3 would silently turn an offer of that name into the new one.
    async fn is_offered_already(&self, url: &OfferUrl, wanted: &AddApplicationOffer) -> Result<bool> {
        let offer = match self.offer_info(url).await {
            Err(error) if error.is_not_found() => return Ok(false),
            offer => offer?,
        };
        let mut endpoints: Vec<_> = offer.endpoints.iter().map(|endpoint| &endpoint.name).collect();
        endpoints.sort();
        if offer.application_name != wanted.application_name || !endpoints.iter().copied().eq(wanted.endpoints.keys()) {
            let (application, endpoints) = (&offer.application_name, some_of(&endpoints));
            let message = format!(
                "the offer {url} already exists, for {application} ({endpoints}); remove it or choose another `name`"
            );
            return Err(precondition(ErrorCode::AlreadyExists, message));
        }
        let description = &wanted.application_description;
        Ok(description.is_empty() || *description == offer.application_description)
    }

    /// Lists the offers that the user can see in any model, sorted by URL.
    ///
    /// # Errors
    ///
    /// Fails with [`Refused`](crate::ErrorKind::Refused) if the controller cannot read one of the models.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// for offer in controller.offers().await? {
    ///     println!("{}", offer.offer_url);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn offers(&self) -> Result<Vec<ApplicationOfferAdminDetails>> {
        let facade = self.connection().application_offers()?;
        let find = || facade.find_application_offers([OfferFilter::default()]);
        let mut offers = retry_listing(find).await?;
        offers.sort_by(|a, b| a.offer_url.cmp(&b.offer_url));
        Ok(offers)
    }

    /// Returns an offer's endpoints. Its administrators also get its users and connections.
    ///
    /// # Errors
    ///
    /// An offer that does not exist, or that the user cannot see, is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// let offer = controller.offer_info("admin/data.postgresql").await?;
    /// println!("{} connections", offer.connections.len());
    /// # Ok(()) }
    /// ```
    pub async fn offer_info(&self, url: impl StrOr<OfferUrl>) -> Result<ApplicationOfferAdminDetails> {
        let urls = OfferUrls::default().with_offer_urls([self.own_offer_url(&url.to_string())?]);
        let facade = self.connection().application_offers()?;
        retry_briefly(|| facade.application_offers(&urls).one(), tripped_on_another_model).await
    }

    /// Withdraws an offer. One that has relations needs [`Remove::force`], which removes them.
    ///
    /// # Errors
    ///
    /// An unknown offer is [not found](crate::Error::is_not_found). One with relations is
    /// [`Refused`](crate::ErrorKind::Refused) without `force`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.remove_offer("admin/data.postgresql", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_offer(&self, url: impl StrOr<OfferUrl>, options: Remove) -> Result<()> {
        let url = self.own_offer_url(&url.to_string())?;
        options.refuse_storage("an offer")?;
        let mut params = DestroyApplicationOffers::default().with_offer_urls([&url]);
        params.force = options.force.then_some(true);
        // Juju would report success for an offer that does not exist.
        self.offer_info(&url).await?;
        let facade = self.connection().application_offers()?;
        retry_briefly(|| facade.destroy_offers(&params).one(), tripped_on_another_model).await?;
        let remains = || async {
            match self.offer_info(&url).await {
                Err(error) if error.is_not_found() => Ok(None),
                offer => Ok(Some(format!("it has {} connections", offer?.connections.len()))),
            }
        };
        options.until_gone(self.connection(), format!("the offer {url}"), remains).await
    }

    /// Returns the URL as the controller takes it. Another controller may have an offer of the same name.
    pub(super) fn own_offer_url(&self, text: &str) -> Result<String> {
        let url: OfferUrl = text.parse()?;
        if url.controller().is_some_and(|name| !self.connection().config().is_named(name)) || url.endpoint().is_some() {
            let exception = "only the store's name for this controller may stand in front";
            return Err(invalid(format!("name the offer {text:?} without a controller or an endpoint; {exception}")));
        }
        Ok(url.to_local(&self.logged_in_user()?).to_string())
    }
}
