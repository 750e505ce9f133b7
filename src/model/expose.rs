//! Opening an application to traffic from outside.

use crate::Result;
use crate::error::{invalid, not_found};
use crate::model::Application;
use crate::names::{check_cidr, check_word};
use crate::options::texts;
use crate::tags::SpaceTag;
use crate::types::{ApplicationExpose, ApplicationUnexpose, ExposedEndpoint};

/// Which endpoints to expose, and to whom. See [`Application::expose`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Expose {
    endpoints: Vec<String>,
    cidrs: Vec<String>,
    spaces: Vec<String>,
    to_everyone: bool,
}

impl Expose {
    /// Covers every endpoint, and allows nobody yet. Name networks or spaces, or say [`to_everyone`](Self::to_everyone).
    pub fn new() -> Self {
        Self::default()
    }

    /// Exposes this endpoint. Call it again for more. Without it, every endpoint is exposed.
    pub fn endpoint(mut self, name: impl Into<String>) -> Self {
        self.endpoints.push(name.into());
        self
    }

    /// Allows traffic from any address.
    pub fn to_everyone(mut self) -> Self {
        self.to_everyone = true;
        self
    }

    /// Allows traffic from this network, such as `10.0.0.0/24`. Call it again for more.
    pub fn to_cidr(mut self, cidr: impl Into<String>) -> Self {
        self.cidrs.push(cidr.into());
        self
    }

    /// Allows traffic from this space. Call it again for more.
    pub fn to_space(mut self, space: impl Into<String>) -> Self {
        self.spaces.push(space.into());
        self
    }
}

impl Application {
    /// Lets traffic from outside reach the ports that the charm has opened.
    ///
    /// It replaces the rule for the endpoints that it names. The rules for others stay.
    ///
    /// # Errors
    ///
    /// Options that allow nobody, or a malformed network, are [`InvalidInput`](crate::ErrorKind::InvalidInput). An
    /// unknown endpoint or space is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Expose;
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.expose(Expose::new().endpoint("website").to_cidr("10.0.0.0/24")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn expose(&self, expose: Expose) -> Result<()> {
        let Expose { mut endpoints, cidrs, spaces, to_everyone } = expose;
        match (to_everyone, cidrs.is_empty() && spaces.is_empty()) {
            // Juju would take an empty list for every address.
            (false, true) => return Err(invalid("name a network or a space to expose to, or say `to_everyone`")),
            (true, false) => return Err(invalid("`to_everyone` contradicts `to_cidr` and `to_space`; leave one out")),
            _ => {}
        }
        endpoints.iter().try_for_each(|name| check_word("endpoint name", name, "db"))?;
        cidrs.iter().try_for_each(|cidr| check_cidr(cidr))?;
        spaces.iter().try_for_each(|space| SpaceTag::new(space).map(drop))?;
        let rule = ExposedEndpoint::default().with_expose_to_cidrs(cidrs).with_expose_to_spaces(spaces);
        if endpoints.is_empty() && rule != ExposedEndpoint::default() {
            // It stands for every endpoint.
            endpoints.push(String::new());
        }
        let mut args = ApplicationExpose::default().with_application(self.name());
        args.exposed_endpoints = endpoints.into_iter().map(|name| (name, rule.clone())).collect();
        self.model().connection.application()?.expose(&args).await
    }

    /// Closes every endpoint to traffic from outside.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.unexpose().await?;
    /// # Ok(()) }
    /// ```
    pub async fn unexpose(&self) -> Result<()> {
        let args = ApplicationUnexpose::default().with_application(self.name());
        self.model().connection.application()?.unexpose(&args).await
    }

    /// Removes the rules that name these endpoints. A rule for every endpoint stays, and still covers them.
    ///
    /// # Errors
    ///
    /// An empty list is [`InvalidInput`](crate::ErrorKind::InvalidInput). Juju refuses an endpoint that has no rule.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.unexpose_endpoints(["admin"]).await?;
    /// # Ok(()) }
    /// ```
    pub async fn unexpose_endpoints(&self, endpoints: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut args = ApplicationUnexpose::default().with_application(self.name());
        args.exposed_endpoints = texts(endpoints);
        args.exposed_endpoints.iter().try_for_each(|name| check_word("endpoint name", name, "db"))?;
        if args.exposed_endpoints.is_empty() {
            return Err(invalid("name an endpoint, or use `unexpose` for all"));
        }
        if self.model().release().unexposes_any_endpoint() {
            let status = self.model().status_with_application(self.name()).await?;
            let exposed = &status.applications[self.name()].exposed_endpoints;
            if let Some(name) = args.exposed_endpoints.iter().find(|name| !exposed.contains_key(name)) {
                return Err(not_found(format!("endpoint {name:?} of {self} is not exposed")));
            }
        }
        self.model().connection.application()?.unexpose(&args).await
    }
}
