use std::fmt;
use std::str::FromStr;

use super::Risk;
use crate::tags::ParseError;
use crate::tags::grammar::require;
use crate::types::Base;

/// The one track that Juju gives no risk.
const KUBERNETES: &str = "kubernetes";

impl Base {
    /// The release, such as `24.04`. Two bases with one name and track suit the same charms.
    pub fn track(&self) -> &str {
        self.channel.split('/').next().unwrap_or_default()
    }
}

fn read(text: &str) -> Result<Base, String> {
    let (name, channel) = text.split_once('@').ok_or("it needs a system and a release, with @ between them")?;
    require(!channel.contains('@'), "it has more than one @")?;
    require(!name.is_empty(), "the system is empty")?;
    let channel = match channel.split_once('/') {
        Some((track, risk)) => format!("{track}/{}", Risk::named(risk)?),
        None if channel == KUBERNETES => channel.to_owned(),
        None => format!("{channel}/{}", Risk::Stable),
    };
    let base = Base::default().with_name(name).with_channel(channel);
    require(!base.track().is_empty(), "the release is empty")?;
    Ok(base)
}

/// Reads `system@track[/risk]`, such as `ubuntu@24.04`. The risk defaults to stable.
impl FromStr for Base {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map_err(|why| ParseError::new("base", text, why, "ubuntu@24.04"))
    }
}

/// Leaves out a stable risk, as the CLI does. An unset base prints as nothing.
impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channel = self.channel.strip_suffix("/stable").filter(|track| *track != KUBERNETES);
        match channel.unwrap_or(&self.channel) {
            "" => f.pad(&self.name),
            channel => f.pad(&format!("{}@{channel}", self.name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stable_risk_is_sent_but_not_printed() {
        for (text, channel) in [("ubuntu@24.04", "24.04/stable"), ("ubuntu@24.04/edge", "24.04/edge")] {
            let base: Base = text.parse().unwrap();
            assert_eq!((base.name.as_str(), base.channel.as_str(), base.track()), ("ubuntu", channel, "24.04"));
            assert_eq!(base.to_string(), text);
        }
        assert_eq!(Base::default().to_string(), "");
    }

    #[test]
    fn malformed_bases_are_refused() {
        crate::syntax::assert_refused::<Base>(&[
            ("jammy", "with @"),
            ("@24.04", "system is empty"),
            ("ubuntu@", "release is empty"),
            ("ubuntu@24.04/lts", "not \"lts\""),
            ("a@b@c", "more than one @"),
        ]);
    }
}
