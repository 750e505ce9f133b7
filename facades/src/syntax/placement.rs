use std::fmt;
use std::str::FromStr;

use crate::tags::grammar::{self, part, require};
use crate::tags::{ModelTag, ParseError};
use crate::types::Placement;

pub(super) const CONTAINER_TYPES: &[&str] = &["lxd", "kvm"];
const MACHINE_SCOPE: &str = "#";
/// Stands for the UUID of a model that is not known yet.
const SOME_MODEL: &str = "model-uuid";

impl Placement {
    /// Addresses a directive for the cloud, such as `zone=z1`, to this model. Others stay as they are.
    ///
    /// Call it on a parsed placement that you pass to a facade of Juju 2 or 3. Juju 4 wants it as it was parsed.
    #[must_use]
    pub fn in_model(self, model: &ModelTag) -> Self {
        if self.scope == SOME_MODEL { self.with_scope(model.id()) } else { self }
    }
}

fn read(text: &str) -> Result<Placement, String> {
    require(!text.is_empty(), "it is empty")?;
    let (scope, directive) = match text.split_once(':') {
        Some(("", _)) => return Err("nothing comes before the colon".to_owned()),
        Some((scope, directive)) => {
            if scope == MACHINE_SCOPE || CONTAINER_TYPES.contains(&scope) {
                part("machine", directive, grammar::machine)?;
            }
            (scope, directive)
        }
        None if grammar::machine(text).is_ok() => (MACHINE_SCOPE, text),
        None if CONTAINER_TYPES.contains(&text) => (text, ""),
        None => (SOME_MODEL, text),
    };
    Ok(Placement::default().with_scope(scope).with_directive(directive))
}

/// Reads one value of `--to`: a machine (`3`), a container on it (`lxd:3`) or on a new one (`lxd`),
/// or a directive for the cloud (`zone=z1`).
impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map_err(|why| ParseError::new("placement", text, why, "lxd:3"))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_enough = |text: &&str| read(text).as_ref() == Ok(self);
        match [self.directive.as_str(), self.scope.as_str()].into_iter().find(is_enough) {
            Some(short) => f.pad(short),
            None => f.pad(&format!("{}:{}", self.scope, self.directive)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UUID: &str = "0a1b2c3d-0000-4000-8000-00000000000f";

    #[test]
    fn the_form_decides_the_scope() {
        for (text, scope, directive) in [
            ("3", "#", "3"),
            ("3/lxd/0", "#", "3/lxd/0"),
            ("lxd:3", "lxd", "3"),
            ("lxd", "lxd", ""),
            ("zone=z1", UUID, "zone=z1"),
            ("ssh:me@host:22", "ssh", "me@host:22"),
        ] {
            let placement: Placement = text.parse().unwrap();
            assert_eq!(placement.to_string(), text);
            let sent = placement.in_model(&ModelTag::new(UUID).unwrap());
            assert_eq!((sent.scope.as_str(), sent.directive.as_str()), (scope, directive));
        }
    }

    #[test]
    fn malformed_placements_are_refused() {
        crate::syntax::assert_refused::<Placement>(&[
            ("", "empty"),
            (":3", "before the colon"),
            ("lxd:", "in the machine"),
            ("lxd:db/0", "in the machine"),
        ]);
    }
}
