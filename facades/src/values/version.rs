use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::Text;
use crate::tags::ParseError;
use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// A Juju release, such as `3.6.14`, `4.0-beta7` or `2.9.42.1`. This is not semver.
///
/// A pre-release comes before the releases of its line: `4.0-beta7 < 4.0-rc1 < 4.0.0`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Version {
    /// The first number.
    pub major: u32,
    /// The second number.
    pub minor: u32,
    /// The kind of pre-release, such as `beta`. Empty for a release.
    pub stage: Text,
    /// The third number, or the number of the pre-release.
    pub patch: u32,
    /// The fourth number, which only custom builds have.
    pub build: u32,
}

impl Version {
    /// A release.
    pub fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch, ..Self::default() }
    }

    fn read(text: &str) -> Option<Self> {
        let number = |digits: &str| digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()));
        let (major, rest) = text.split_once('.')?;
        let (minor, rest) = rest.split_at(rest.find(['.', '-'])?);
        let (stage, rest) = match rest.strip_prefix('-') {
            Some(rest) => rest.split_at(rest.find(|letter: char| !letter.is_ascii_lowercase()).filter(|&at| at > 0)?),
            None => ("", rest.strip_prefix('.')?),
        };
        let (patch, build) = rest.split_once('.').unwrap_or((rest, "0"));
        let [major, minor, patch, build] = [major, minor, patch, build].map(number);
        Some(Self { major: major?, minor: minor?, stage: stage.into(), patch: patch?, build: build? })
    }

    fn rank(&self) -> impl Ord {
        (self.major, self.minor, self.stage.is_empty(), &self.stage, self.patch, self.build)
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { major, minor, stage, patch, build } = self;
        let separator = if stage.is_empty() { '.' } else { '-' };
        let build = if *build == 0 { String::new() } else { format!(".{build}") };
        f.pad(&format!("{major}.{minor}{separator}{stage}{patch}{build}"))
    }
}

/// A build of Juju's agent, such as `3.6.14-ubuntu-amd64`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BinaryVersion {
    /// The Juju release.
    pub version: Version,
    /// The operating system, or before Juju 2.9 its series.
    pub release: Text,
    /// The processor's architecture.
    pub arch: Text,
}

impl BinaryVersion {
    fn read(text: &str) -> Option<Self> {
        let (rest, arch) = text.rsplit_once('-')?;
        let (version, release) = rest.rsplit_once('-')?;
        Some(Self { version: Version::read(version)?, release: release.into(), arch: arch.into() })
    }
}

impl fmt::Display for BinaryVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{}-{}", self.version, self.release, self.arch))
    }
}

macro_rules! as_strings {
    ($($type:ident: $form:literal, $example:literal;)*) => {$(
        impl FromStr for $type {
            type Err = ParseError;

            fn from_str(text: &str) -> Result<Self, ParseError> {
                Self::read(text).ok_or_else(|| ParseError::new("version", text, concat!("it is not ", $form), $example))
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $type {
            fn shape() -> Shape {
                Shape::$type
            }

            fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
                reader.string_or_null(|text| {
                    if !text.is_empty() {
                        let wrong = || DecodeError::new(concat!("expected a version such as ", $example));
                        *self = Self::read(text).ok_or_else(wrong)?;
                    }
                    Ok(())
                })
            }

            fn view(&self) -> View<'_> {
                View::Formatted { json: self.to_string().into(), is_default: *self == Self::default() }
            }
        }

        crate::__serde_by_wire!($type);
    )*};
}

as_strings! {
    Version: "MAJOR.MINOR.PATCH or MAJOR.MINOR-betaN", "3.6.14";
    BinaryVersion: "VERSION-RELEASE-ARCH", "3.6.14-ubuntu-amd64";
}
