use std::fmt;
use std::str::FromStr;

use crate::tags::ParseError;

/// How far a charm's release has been tested.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Risk {
    /// Ready for production.
    #[default]
    Stable,
    /// Expected to become stable.
    Candidate,
    /// Ready for wider testing.
    Beta,
    /// The latest build.
    Edge,
}

impl Risk {
    /// The word that Juju uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Stable => "stable",
            Self::Candidate => "candidate",
            Self::Beta => "beta",
            Self::Edge => "edge",
        }
    }

    pub(super) fn named(word: &str) -> Result<Self, String> {
        [Self::Stable, Self::Candidate, Self::Beta, Self::Edge]
            .into_iter()
            .find(|risk| risk.as_str() == word)
            .ok_or_else(|| format!("the risk must be stable, candidate, beta or edge, not {word:?}"))
    }
}

impl FromStr for Risk {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::named(text).map_err(|why| ParseError::new("risk", text, why, "stable"))
    }
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Where a charm is published: `[track/]risk[/branch]`, or a track alone, such as `14/stable`.
///
/// The risk defaults to stable. An absent track stays absent, and means the charm's default track.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Channel {
    track: Option<String>,
    risk: Risk,
    branch: Option<String>,
}

impl Channel {
    /// The line of releases, such as `14`.
    pub fn track(&self) -> Option<&str> {
        self.track.as_deref()
    }

    /// How far the release has been tested.
    pub fn risk(&self) -> Risk {
        self.risk
    }

    /// The short-lived branch, such as one for a fix under test.
    pub fn branch(&self) -> Option<&str> {
        self.branch.as_deref()
    }

    fn read(text: &str) -> Result<Self, String> {
        let parts: Vec<_> = text.split('/').collect();
        if parts.contains(&"") {
            return Err("no part may be empty".to_owned());
        }
        let is_risk = |word| Risk::named(word).is_ok();
        let (track, risk, branch) = match parts[..] {
            [risk] if is_risk(risk) => (None, risk, None),
            [track] => (Some(track), Risk::Stable.as_str(), None),
            [risk, branch] if is_risk(risk) => (None, risk, Some(branch)),
            [track, risk] => (Some(track), risk, None),
            [track, risk, branch] => (Some(track), risk, Some(branch)),
            _ => return Err("it has more parts than track, risk and branch".to_owned()),
        };
        Ok(Self { track: track.map(str::to_owned), risk: Risk::named(risk)?, branch: branch.map(str::to_owned) })
    }
}

impl FromStr for Channel {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text).map_err(|why| ParseError::new("channel", text, why, "14/stable"))
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.track(), Some(self.risk.as_str()), self.branch()];
        f.pad(&parts.into_iter().flatten().collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_risk_word_decides_what_the_other_parts_are() {
        for (text, parts, printed) in [
            ("edge", (None, Risk::Edge, None), "edge"),
            ("14", (Some("14"), Risk::Stable, None), "14/stable"),
            ("14/beta", (Some("14"), Risk::Beta, None), "14/beta"),
            ("edge/fix", (None, Risk::Edge, Some("fix")), "edge/fix"),
            ("2/edge/x", (Some("2"), Risk::Edge, Some("x")), "2/edge/x"),
        ] {
            let channel: Channel = text.parse().unwrap();
            assert_eq!((channel.track(), channel.risk(), channel.branch()), parts);
            assert_eq!(channel.to_string(), printed);
        }
    }

    #[test]
    fn malformed_channels_are_refused() {
        crate::syntax::assert_refused::<Channel>(&[
            ("", "empty"),
            ("14/", "empty"),
            ("14/stabel", "not \"stabel\""),
            ("14/edge/fix/more", "more parts"),
        ]);
    }
}
