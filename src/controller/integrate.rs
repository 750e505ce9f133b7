//! Relates applications, of which one may be another model's offer.

use crate::Result;
use crate::error::invalid;
use crate::model::Model;
use crate::names::check_cidr;
use crate::options::{StrOr, texts};
use crate::types::{CharmRelation, Map, OfferUrl, RelationEnd, Text};

/// Each end is `application`, or `application:endpoint` where there is a choice. One may be the URL of an offer.
impl Model {
    /// Relates two applications, and returns the endpoint that each uses, by the application's name.
    ///
    /// An offer is first [consumed](Self::consume) under its own name.
    ///
    /// # Errors
    ///
    /// A relation that is there [already exists](crate::Error::is_already_exists). Juju refuses applications with no
    /// matching endpoints, or with several and none named. An offer stays consumed if its relation is refused, so that
    /// error [may have been applied](crate::Error::may_have_been_applied).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let database = model.deploy("postgresql").await?;
    /// model.integrate("shop:database", &database).await?;
    /// model.integrate("shop", "admin/monitoring.loki").await?;
    /// # Ok(()) }
    /// ```
    pub async fn integrate(
        &self,
        one: impl StrOr<RelationEnd>,
        other: impl StrOr<RelationEnd>,
    ) -> Result<Map<CharmRelation>> {
        self.consume_and_relate([one.to_string(), other.to_string()], Vec::new()).await
    }

    /// Relates an application to an offer, and tells the offering model which networks the traffic will come from.
    ///
    /// # Errors
    ///
    /// Fails as [`integrate`](Self::integrate) does. A malformed network, or `0.0.0.0/0`, is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.integrate_via("shop", "admin/data.postgresql", ["192.0.2.0/24"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn integrate_via(
        &self,
        one: impl StrOr<RelationEnd>,
        other: impl StrOr<RelationEnd>,
        cidrs: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Map<CharmRelation>> {
        let via = texts(cidrs);
        via.iter().try_for_each(|cidr| check_cidr(cidr))?;
        if via.iter().any(|cidr| cidr == "0.0.0.0/0") {
            return Err(invalid(
                "0.0.0.0/0 would open the offer to everyone; name the networks of this model's traffic",
            ));
        }
        self.consume_and_relate([one.to_string(), other.to_string()], via).await
    }

    async fn consume_and_relate(&self, [one, other]: [String; 2], via: Vec<Text>) -> Result<Map<CharmRelation>> {
        let ((one_end, one_offer), (other_end, other_offer)) = (parse_end(&one)?, parse_end(&other)?);
        let ends = [one_end, other_end];
        match (one_offer, other_offer) {
            (None, None) => self.relate(ends, via).await,
            (Some(_), Some(_)) => {
                Err(invalid(format!("{one} and {other} are both offers; one end must be in this model")))
            }
            (Some(url), None) | (None, Some(url)) => {
                let name = self.consume(&url).await?;
                let related = self.relate(ends, via).await;
                related.map_err(|error| error.context(format!("consumed {url} as {name}")).with_applied(true))
            }
        }
    }
}

/// Returns an end as this model will know it, and the URL of the offer to consume for it.
fn parse_end(text: &str) -> Result<(RelationEnd, Option<String>)> {
    // Only an offer's URL has a dot.
    if !text.contains('.') {
        return Ok((text.parse()?, None));
    }
    let url: OfferUrl = text.parse()?;
    let endpoint = url.endpoint().map(|name| format!(":{name}")).unwrap_or_default();
    let whole_offer = text.strip_suffix(&endpoint).unwrap_or(text);
    Ok((format!("{}{endpoint}", url.offer()).parse()?, Some(whole_offer.to_owned())))
}
