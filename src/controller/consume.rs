//! Using what other models offer.

use crate::Result;
use crate::compat::tripped_on_another_model;
use crate::controller::Controller;
use crate::error::{bad_reply, invalid};
use crate::model::{Model, Remove};
use crate::options::StrOr;
use crate::retry::retry_briefly;
use crate::tags::ApplicationTag;
use crate::text_file::off_thread;
use crate::types::{
    ConsumeApplicationArg, ConsumeOfferDetailsArg, ConsumeOfferDetailsResult, DestroyConsumedApplicationParams,
    OfferUrl, OfferUrls,
};

/// The newest form of macaroon, which every supported controller reads.
const BAKERY_VERSION: i64 = 3;

/// The options of [`Model::consume`]. A URL alone is enough for an offer of the same controller.
#[derive(Clone, Debug)]
#[must_use]
pub struct Consume {
    url: String,
    alias: Option<String>,
    offering: Option<Controller>,
}

impl Consume {
    /// The offer at an [`OfferUrl`], or at its text: `[controller:][owner/]model.offer`.
    pub fn new(url: impl StrOr<OfferUrl>) -> Self {
        Self { url: url.to_string(), alias: None, offering: None }
    }

    /// Sets its name in this model. The default is the offer's.
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.alias = Some(name.into());
        self
    }

    /// Sets the controller that has the offer, as a user who may consume it.
    ///
    /// Without it, a controller that the URL names is looked up in the [`Store`](crate::Store) that the model came from.
    pub fn offered_by(mut self, controller: &Controller) -> Self {
        self.offering = Some(controller.clone());
        self
    }
}

macro_rules! from_url {
    ($($url:ty),*) => {$(
        impl From<$url> for Consume {
            fn from(url: $url) -> Self {
                Self::new(url)
            }
        }
    )*};
}

from_url!(&str, String, &String, OfferUrl, &OfferUrl);

/// Offers of other models.
impl Model {
    /// Adds an offer to this model, and returns the name by which applications can be integrated with it.
    ///
    /// # Errors
    ///
    /// An offer that does not exist, or that the user cannot see, is [not found](crate::Error::is_not_found). A
    /// malformed URL is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Consume;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let database = model.consume(Consume::new("admin/data.postgresql").alias("database")).await?;
    /// model.integrate("shop", &database).await?;
    /// # Ok(()) }
    /// ```
    pub async fn consume(&self, options: impl Into<Consume>) -> Result<String> {
        let Consume { url, alias, offering } = options.into();
        let url: OfferUrl = url.parse()?;
        let name = ApplicationTag::new(alias.as_deref().unwrap_or(url.offer()))?;
        if let Some(endpoint) = url.endpoint() {
            return Err(invalid(format!("an offer is consumed whole; name its endpoint {endpoint} when integrating")));
        }
        let offering = match offering {
            Some(controller) => controller,
            None => self.open_offering_controller(&url).await?,
        };
        let local = url.to_local(&offering.logged_in_user()?).to_string();
        let urls = OfferUrls::default().with_offer_urls([local]).with_bakery_version(BAKERY_VERSION);
        let query = ConsumeOfferDetailsArg::default().with_offer_urls(urls);
        let offers = offering.connection().application_offers()?;
        let details = retry_briefly(|| offers.get_consume_details(&query).one(), tripped_on_another_model).await?;
        let mut arg = consume_arg(details, url.controller())?;
        arg.application_alias = alias.map(Into::into);
        self.connection().application()?.consume([arg]).one().await?;
        Ok(name.id().to_owned())
    }

    /// Connects to this model's controller, or to the one that the URL names in the store that its configuration came from.
    pub(crate) async fn open_offering_controller(&self, url: &OfferUrl) -> Result<Controller> {
        let config = self.connection().config();
        let Some(name) = url.controller().filter(|name| !config.is_named(name)).map(str::to_owned) else {
            return self.open_controller().await;
        };
        let Some(origin) = config.origin.clone() else {
            return Err(invalid(format!("connect to the controller {name}, and pass it to `offered_by`")));
        };
        Controller::connect(config.pointed_at(off_thread(move || origin.other_controller(&name)).await?)).await
    }

    /// Removes an offer that was consumed, and its relations, as `juju remove-saas` does. The offer itself stays.
    ///
    /// # Errors
    ///
    /// An unknown name is [not found](crate::Error::is_not_found). If [`Remove::wait`] runs out, the error is
    /// [`Timeout`](crate::ErrorKind::Timeout) and the removal continues.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.remove_remote_application("database", Remove::new()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_remote_application(&self, name: impl AsRef<str>, options: Remove) -> Result<()> {
        let tag = ApplicationTag::new(name)?;
        options.refuse_storage("a consumed offer")?;
        let mut params = DestroyConsumedApplicationParams::default().with_application_tag(tag.clone());
        (params.force, params.max_wait) = (options.force.then_some(true), options.max_wait);
        self.connection().application()?.destroy_consumed_applications([params]).one().await?;
        let remains = || async {
            let exists = self.status_without_storage().await?.remote_applications.contains_key(tag.id());
            Ok(exists.then(|| "the model's status still lists it".to_owned()))
        };
        options.until_gone(self.connection(), format!("the consumed offer {}", tag.id()), remains).await
    }
}

fn consume_arg(details: ConsumeOfferDetailsResult, controller: Option<&str>) -> Result<ConsumeApplicationArg> {
    let offer = details.offer.ok_or_else(|| bad_reply("the controller left out the offer"))?;
    let mut arg = ConsumeApplicationArg::default()
        .with_source_model_tag(offer.source_model_tag)
        .with_offer_uuid(offer.offer_uuid)
        .with_offer_url(offer.offer_url)
        .with_offer_name(offer.offer_name)
        .with_application_description(offer.application_description)
        .with_endpoints(offer.endpoints);
    arg.macaroon = details.macaroon;
    arg.external_controller = details.external_controller;
    if let Some(name) = controller {
        arg.offer_url = format!("{name}:{}", arg.offer_url).into();
        arg.external_controller = arg.external_controller.map(|info| info.with_controller_alias(name));
    }
    Ok(arg)
}
