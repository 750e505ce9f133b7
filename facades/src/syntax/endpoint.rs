use std::fmt;
use std::str::FromStr;

use crate::tags::ParseError;
use crate::tags::grammar::{self, part};

/// One side of a relation, as `juju integrate` takes it: `application[:endpoint]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RelationEnd {
    application: String,
    endpoint: Option<String>,
}

impl RelationEnd {
    /// The application's name.
    pub fn application(&self) -> &str {
        &self.application
    }

    /// The endpoint's name. Without one, the controller picks the only endpoint that fits.
    pub fn endpoint(&self) -> Option<&str> {
        self.endpoint.as_deref()
    }

    fn read(text: &str) -> Result<Self, String> {
        let (application, endpoint) = match text.split_once(':') {
            Some((application, endpoint)) => (application, Some(endpoint)),
            None => (text, None),
        };
        part("application", application, grammar::application)?;
        if let Some(endpoint) = endpoint {
            part("endpoint", endpoint, grammar::endpoint_name)?;
        }
        Ok(Self { application: application.to_owned(), endpoint: endpoint.map(str::to_owned) })
    }
}

impl FromStr for RelationEnd {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text).map_err(|why| ParseError::new("endpoint", text, why, "my-db:database"))
    }
}

impl fmt::Display for RelationEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.endpoint {
            Some(endpoint) => f.pad(&format!("{}:{endpoint}", self.application)),
            None => f.pad(&self.application),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_endpoint_is_optional() {
        for (text, endpoint) in [("my-db", None), ("my-db:db_admin", Some("db_admin"))] {
            let end: RelationEnd = text.parse().unwrap();
            assert_eq!((end.application(), end.endpoint()), ("my-db", endpoint));
            assert_eq!(end.to_string(), text);
        }
    }

    #[test]
    fn malformed_ends_are_refused() {
        crate::syntax::assert_refused::<RelationEnd>(&[
            ("db:", "in the endpoint \"\", it is empty"),
            (":db", "in the application \"\""),
            ("db/0", "'/' is not allowed"),
            ("a:b:c", "':' is not allowed"),
        ]);
    }
}
