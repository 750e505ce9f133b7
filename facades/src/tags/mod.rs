//! Tags: the API's way of naming a thing together with its kind.
//!
//! People write an *id*, such as `my-db/0`; the wire carries a *tag*, such as `unit-my-db-0`.
//! Each kind has its own type, so an id passed for a tag does not compile. `new` takes the id,
//! `parse` takes the tag, and both check what they are given:
//!
//! ```
//! # use juju_api_facades::tags::{Tag, UnitTag};
//! let unit = UnitTag::new("my-db/0")?;
//! assert_eq!(unit.as_str(), "unit-my-db-0");
//! assert_eq!(unit.application().id(), "my-db");
//!
//! let any: Tag = "unit-my-db-0".parse()?;
//! assert_eq!(UnitTag::try_from(any)?, unit);
//! # Ok::<(), juju_api_facades::tags::ParseError>(())
//! ```
//!
//! Tags in replies are not checked, since a failed item carries an empty one and a newer
//! controller may know kinds that this crate does not.

mod any;
mod error;
mod escape;
pub(crate) mod grammar;
mod kinds;
mod parts;
#[cfg(test)]
mod tests;

pub use any::Tag;
pub use error::ParseError;
pub use kinds::*;

/// Checks the name of a model, which unlike its UUID has no tag.
pub fn check_model_name(name: &str) -> Result<(), ParseError> {
    grammar::model_name(name).map_err(|why| ParseError::new("model name", name, why, "my-model"))
}
