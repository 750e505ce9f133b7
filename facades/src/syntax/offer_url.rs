use std::fmt;
use std::str::FromStr;

use crate::tags::grammar::{self, part, require};
use crate::tags::{ParseError, UserTag};

/// The address of an offer: `[controller:][owner/]model.offer[:endpoint]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OfferUrl {
    controller: Option<String>,
    owner: Option<String>,
    model: String,
    offer: String,
    endpoint: Option<String>,
}

impl OfferUrl {
    /// The name that the CLI's store gives the offering controller, if that is another one.
    pub fn controller(&self) -> Option<&str> {
        self.controller.as_deref()
    }

    /// The model's owner, which Juju 4 calls its qualifier.
    pub fn owner(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    /// The name of the offering model.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// The offer's name.
    pub fn offer(&self) -> &str {
        &self.offer
    }

    /// The one endpoint that is meant, if the offer has several.
    pub fn endpoint(&self) -> Option<&str> {
        self.endpoint.as_deref()
    }

    /// The URL as the offering controller knows it: `owner/model.offer`, with `user` for an absent owner.
    #[must_use]
    pub fn to_local(&self, user: &UserTag) -> Self {
        Self {
            controller: None,
            owner: Some(self.owner().unwrap_or(user.id()).to_owned()),
            endpoint: None,
            ..self.clone()
        }
    }

    fn read(text: &str) -> Result<Self, String> {
        // An endpoint has no dot, and the path always has one.
        let (controller, path, endpoint) = match text.split(':').collect::<Vec<_>>()[..] {
            [path] => (None, path, None),
            [controller, path] if path.contains('.') => (Some(controller), path, None),
            [path, endpoint] => (None, path, Some(endpoint)),
            [controller, path, endpoint] => (Some(controller), path, Some(endpoint)),
            _ => return Err("it has more than two colons".to_owned()),
        };
        let path = path.strip_prefix('/').unwrap_or(path);
        let (owner, rest) = match path.split_once('/') {
            Some((owner, rest)) => (Some(owner), rest),
            None => (None, path),
        };
        let (model, offer) = rest.split_once('.').ok_or("it needs a model and an offer, with a dot between them")?;

        require(controller != Some(""), "the controller's name is empty")?;
        owner.map_or(Ok(()), |owner| part("owner", owner, grammar::user))?;
        part("model", model, grammar::model_name)?;
        part("offer", offer, grammar::application)?;
        endpoint.map_or(Ok(()), |name| part("endpoint", name, grammar::endpoint_name))?;
        Ok(Self {
            controller: controller.map(str::to_owned),
            owner: owner.map(str::to_owned),
            model: model.to_owned(),
            offer: offer.to_owned(),
            endpoint: endpoint.map(str::to_owned),
        })
    }
}

impl FromStr for OfferUrl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text).map_err(|why| ParseError::new("offer URL", text, why, "admin/shop.my-db"))
    }
}

impl fmt::Display for OfferUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(controller) = &self.controller {
            write!(f, "{controller}:")?;
        }
        if let Some(owner) = &self.owner {
            write!(f, "{owner}/")?;
        }
        write!(f, "{}.{}", self.model, self.offer)?;
        if let Some(endpoint) = &self.endpoint {
            write!(f, ":{endpoint}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_optional_part_is_told_from_the_others() {
        for (text, optional) in [
            ("shop.db", [None, None, None]),
            ("shop.db:db-admin", [None, None, Some("db-admin")]),
            ("jaas.ai:shop.db", [Some("jaas.ai"), None, None]),
            ("dev:a.b@c.org/shop.db:sql", [Some("dev"), Some("a.b@c.org"), Some("sql")]),
        ] {
            let url: OfferUrl = text.parse().unwrap();
            assert_eq!([url.controller(), url.owner(), url.endpoint()], optional);
            assert_eq!((url.model(), url.offer()), ("shop", "db"));
            assert_eq!(url.to_string(), text);
        }
    }

    #[test]
    fn the_local_form_has_an_owner_and_nothing_else_optional() {
        let ann = UserTag::new("ann").unwrap();
        let local = |text: &str| text.parse::<OfferUrl>().unwrap().to_local(&ann).to_string();
        assert_eq!(local("dev:shop.db:sql"), "ann/shop.db");
        assert_eq!(local("bob/shop.db"), "bob/shop.db");
    }

    #[test]
    fn malformed_urls_are_refused() {
        crate::syntax::assert_refused::<OfferUrl>(&[
            ("admin/shop", "a dot"),
            ("db:sql", "a dot"),
            (":shop.db", "controller's name is empty"),
            ("a/shop.db", "in the owner"),
            ("shop.db-2", "in the offer"),
            ("a:shop.db:b:c", "two colons"),
        ]);
    }
}
