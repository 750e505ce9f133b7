//! Parses the names by which people refer to models, applications, units and machines.

use std::fmt;
use std::net::IpAddr;

use crate::error::some_of;
use crate::tags::{ApplicationTag, MachineTag, ModelTag, ParseError, UnitTag, UserTag, check_model_name};
use crate::types::Text;

/// The CLI takes this much of a UUID for the whole.
const SHORTEST_UUID_PREFIX: usize = 6;

/// Stands for whichever unit leads its application: `db/leader`.
pub(crate) const LEADER_SUFFIX: &str = "/leader";

/// Something in a model, told apart by the form of its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EntityName {
    Application(ApplicationTag),
    Unit(UnitTag),
    Leader(ApplicationTag),
    Machine(MachineTag),
}

impl EntityName {
    pub fn parse(name: &str) -> Result<Self, ParseError> {
        Ok(match name.strip_suffix(LEADER_SUFFIX) {
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => Self::Machine(MachineTag::new(name)?),
            Some(application) => Self::Leader(ApplicationTag::new(application)?),
            None if name.contains('/') => Self::Unit(UnitTag::new(name)?),
            None => Self::Application(ApplicationTag::new(name)?),
        })
    }
}

/// `[owner/]model`. Without an owner, the model may also be a UUID or the start of one.
#[derive(Clone, Debug)]
pub(crate) struct ModelName {
    owner: Option<UserTag>,
    name: String,
}

/// A model that is known to exist, or to have existed.
pub(crate) struct Listed<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub uuid: &'a str,
}

impl ModelName {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let (owner, name) = match text.split_once('/') {
            Some((owner, name)) => (Some(UserTag::new(owner)?), name),
            None => (None, text),
        };
        check_model_name(name)?;
        Ok(Self { owner, name: name.to_owned() })
    }

    /// Returns the model's tag, if the reference is a whole UUID.
    pub fn as_tag(&self) -> Option<ModelTag> {
        ModelTag::new(&self.name).ok().filter(|_| self.owner.is_none())
    }

    /// Returns whether this may name the controller's own model: by its name, or by a UUID or the start of one.
    pub fn may_be_controller_model(&self) -> bool {
        self.name == "controller" || self.name.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
    }

    pub(crate) fn needs_owner(&self) -> bool {
        self.owner.is_none()
    }

    /// Picks the model that is meant; `user` stands in for an absent owner.
    pub(crate) fn find<'a, 'b>(
        &self,
        models: &'b [Listed<'a>],
        user: Option<&UserTag>,
    ) -> Result<Option<&'b Listed<'a>>, String> {
        let spellings = self.owner.as_ref().or(user).map(spellings);
        let by_name = spellings
            .iter()
            .flatten()
            .find_map(|owner| models.iter().find(|model| model.name == self.name && model.owner == owner));
        if by_name.is_some() || self.owner.is_some() || self.name.len() < SHORTEST_UUID_PREFIX {
            return Ok(by_name);
        }
        let by_uuid = models.iter().filter(|model| model.uuid.starts_with(&self.name));
        match by_uuid.collect::<Vec<_>>()[..] {
            [] => Ok(None),
            // A cache may hold one model under two spellings.
            [first, ref rest @ ..] if rest.iter().all(|model| model.uuid == first.uuid) => Ok(Some(first)),
            ref several => Err(format!(
                "the UUIDs of several models start with {self} ({}); give more of it, or a name",
                list(several.iter().copied()),
            )),
        }
    }
}

/// The ways in which Juju has written a user as a model's owner.
fn spellings(user: &UserTag) -> [String; 3] {
    let early_juju_4 = user.id().to_ascii_lowercase().replace(['@', '.', '+'], "-");
    [user.id().to_owned(), format!("{}@local", user.id()), early_juju_4]
}

pub(crate) fn list<'a>(models: impl Iterator<Item = &'a Listed<'a>>) -> String {
    some_of(&models.map(Listed::to_string).collect::<Vec<_>>())
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.owner {
            Some(owner) => write!(f, "{}/{}", owner.id(), self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.owner, self.name)
    }
}

/// Returns a model's owner, which Juju 4 calls its qualifier.
pub(crate) fn owner_of<'a>(qualifier: &'a str, owner: &'a UserTag) -> &'a str {
    if qualifier.is_empty() { owner.id() } else { qualifier }
}

/// Checks a charm's name, which follows the rule for an application's.
pub(crate) fn charm_name(name: &str) -> Result<Text, ParseError> {
    let error = |error: ParseError| ParseError::new("charm name", name, error.reason(), "postgresql");
    ApplicationTag::new(name).map(|_| name.into()).map_err(error)
}

pub(crate) fn application_of(unit: &str) -> &str {
    unit.split_once('/').map_or(unit, |(application, _)| application)
}

/// Checks the name of an endpoint, a store or a resource, as far as every charm agrees on it.
pub(crate) fn check_word(what: &'static str, word: &str, example: &'static str) -> Result<(), ParseError> {
    if word.is_empty() || !word.chars().all(|each| each.is_ascii_alphanumeric() || "-_.".contains(each)) {
        return Err(ParseError::new(what, word, "it must be letters, digits, hyphens and underscores", example));
    }
    Ok(())
}

pub(crate) fn check_cidr(cidr: &str) -> Result<(), ParseError> {
    let is_valid = cidr.split_once('/').is_some_and(|(address, length)| match address.parse::<IpAddr>() {
        Ok(address) => length.parse::<u8>().is_ok_and(|bits| bits <= if address.is_ipv4() { 32 } else { 128 }),
        Err(_) => false,
    });
    let error = || ParseError::new("CIDR", cidr, "it must be an address, a slash and a prefix length", "10.0.0.0/24");
    is_valid.then_some(()).ok_or_else(error)
}
