//! Releases of Juju, and bounds on them.

use std::fmt;
use std::str::FromStr;

/// `3.6.14`, or a whole line such as `3.6`. A beta counts as the start of its line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(Vec<u32>);

impl Release {
    /// Before every real release.
    pub const OLDEST: Self = Self(Vec::new());

    /// `None` unless there are two or three numbers.
    fn from_numbers(numbers: &[u32]) -> Option<Self> {
        matches!(numbers.len(), 2 | 3).then(|| Self(numbers.to_vec()))
    }

    /// The release in a name such as `juju-4.1-beta2.json`.
    pub fn in_file_name(name: &str) -> Option<Self> {
        let mut runs = name.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        runs.find_map(|run| run.trim_matches('.').parse().ok())
    }

    /// `3.6.14` is on the line `3.6`.
    pub fn line(&self) -> Self {
        Self(self.0.iter().copied().take(2).collect())
    }

    fn exact(&self) -> Self {
        Self(self.0.iter().copied().chain([0]).take(3).collect())
    }

    /// The widest `until` that takes in this release but not a later one: its whole line, if that leaves the other out.
    pub fn until_short_of(&self, later: &Self) -> Self {
        if self.line() == later.line() { self.exact() } else { self.line() }
    }
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split('-').next().unwrap_or_default().split('.');
        let numbers: Option<Vec<u32>> = numbers.map(|number| number.parse().ok()).collect();
        numbers
            .and_then(|numbers| Self::from_numbers(&numbers))
            .ok_or_else(|| format!("`{text}` is not a release such as 3.6.14 or 4.1-beta2"))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.0.iter().map(u32::to_string).collect();
        f.write_str(&numbers.join("."))
    }
}

/// The releases on which a field or a method exists, both ends included. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub since: Option<Release>,
    pub until: Option<Release>,
}

impl Bounds {
    pub fn admit(&self, release: &Release) -> bool {
        let Release(numbers) = release.exact();
        self.since.as_ref().is_none_or(|since| since.0 <= numbers)
            && self.until.as_ref().is_none_or(|until| numbers.iter().take(until.0.len()).le(&until.0))
    }

    /// As `admit`, where an unknown release might be any.
    pub fn may_admit(&self, release: Option<&Release>) -> bool {
        release.is_none_or(|release| self.admit(release))
    }

    /// `("since", 3.1.2)` and `("until", 3.6)`, where they are set.
    pub fn ends(&self) -> impl Iterator<Item = (&'static str, &Release)> {
        [("since", &self.since), ("until", &self.until)]
            .into_iter()
            .filter_map(|(word, end)| Some((word, end.as_ref()?)))
    }
}

/// As it follows a field in a `change`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ends().try_for_each(|(word, release)| write!(f, " {word} \"{release}\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_release_is_read_from_a_file_name() {
        let found = |name| Release::in_file_name(name).map(|release| release.to_string());
        assert_eq!(found("schemas-juju-3.6.14.json").as_deref(), Some("3.6.14"));
        assert_eq!(found("served-4.1-beta2.json").as_deref(), Some("4.1"));
        assert_eq!(found("schema2.json"), None);
    }

    #[test]
    fn until_a_line_takes_in_all_its_releases() {
        let release = |text: &str| text.parse::<Release>().unwrap();
        let bounds = Bounds { since: Some(release("3.1.2")), until: Some(release("3.6")) };
        let admitted = ["3.1", "3.1.2", "3.6.14", "4.0-beta1"].map(|text| bounds.admit(&release(text)));
        assert_eq!(admitted, [false, true, true, false]);
    }
}
