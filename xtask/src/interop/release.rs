//! The releases of Juju that there is a server for.

use std::fmt;
use std::path::PathBuf;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Release {
    #[value(name = "2.9")]
    Juju2,
    #[value(name = "3.6")]
    Juju3,
    #[value(name = "4.1")]
    Juju4,
}

impl Release {
    pub fn needs_mongodb(self) -> bool {
        self != Self::Juju4
    }

    /// The Go module that serves this release.
    pub fn module(self) -> PathBuf {
        super::workspace().join(format!("tests/interop/juju-{self}"))
    }

    /// The words that keep a test away from this release when its path holds one.
    pub fn skip_markers(self) -> impl Iterator<Item = String> {
        Self::value_variants().iter().map(move |&release| {
            let word = if release == self { "not" } else { "only" };
            format!("{word}_{release}").replace('.', "_")
        })
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Juju2 => "2.9",
            Self::Juju3 => "3.6",
            Self::Juju4 => "4.1",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_skips_what_is_not_for_it_or_only_for_others() {
        let markers: Vec<_> = Release::Juju3.skip_markers().collect();
        assert_eq!(markers, ["only_2_9", "not_3_6", "only_4_1"]);
    }
}
