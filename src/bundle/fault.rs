//! What is wrong with a bundle, and where.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use crate::error::some_of;
use crate::text_file::FileError;
use crate::{Error, ErrorKind, Result};

/// How many faults an error prints.
const SHOWN: usize = 100;

/// Something wrong, or worth a warning, in a bundle. It never holds an option's value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The bundle's or overlay's file, or else a name for where the text came from.
    #[serde(serialize_with = "lossy")]
    pub file: PathBuf,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong, and the way out.
    pub cause: String,
}

fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FileError::new(&self.cause).in_file(&self.file).on_line(self.line).fmt(f)
    }
}

/// Every fault of a bundle. It is the cause of an [`InvalidInput`](ErrorKind::InvalidInput) error.
///
/// ```
/// use juju_api::bundle::{Bundle, BundleError};
///
/// let error = "applications:\n  db: {charm: db, num_unit: 2}\n".parse::<Bundle>().unwrap_err();
/// let faults = error.downcast_ref::<BundleError>().unwrap().faults();
/// assert_eq!(faults[0].line, Some(2));
/// ```
#[derive(Clone, Debug)]
pub struct BundleError(Vec<Fault>);

impl BundleError {
    /// Returns the faults, sorted by file and line.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for BundleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.0[..] {
            return only.fmt(f);
        }
        write!(f, "the bundle has {} faults:", self.0.len())?;
        self.0.iter().take(SHOWN).try_for_each(|fault| write!(f, "\n  {fault}"))?;
        if self.0.len() > SHOWN { write!(f, "\n  and {} more", self.0.len() - SHOWN) } else { Ok(()) }
    }
}

impl std::error::Error for BundleError {}

/// Where a bundle's or an overlay's text came from.
pub(super) struct Origin {
    pub name: PathBuf,
    /// What its paths are relative to. A bundle from Charmhub has none, and may name no file.
    pub directory: Option<PathBuf>,
}

/// A line of a bundle or an overlay.
#[derive(Clone)]
pub(super) struct Place {
    pub origin: Arc<Origin>,
    pub line: usize,
}

/// Gathers faults, so that all are reported at once.
#[derive(Clone, Default)]
pub(super) struct Faults {
    errors: Vec<Fault>,
    warnings: Vec<Fault>,
}

impl Place {
    fn fault(&self, cause: impl fmt::Display) -> Fault {
        let line = Some(self.line).filter(|line| *line > 0);
        Fault { file: self.origin.name.clone(), line, cause: cause.to_string() }
    }
}

impl Faults {
    pub fn add(&mut self, place: &Place, cause: impl fmt::Display) {
        self.errors.push(place.fault(cause));
    }

    pub fn add_file(&mut self, file: &Path, error: FileError) {
        self.errors.push(Fault { file: file.to_owned(), line: error.line, cause: error.cause });
    }

    pub fn warn(&mut self, place: &Place, cause: impl fmt::Display) {
        self.warnings.push(place.fault(cause));
    }

    /// Returns whether there are more than an error prints, so that a costly hint is not worth finding.
    pub fn is_full(&self) -> bool {
        self.errors.len() > SHOWN
    }

    /// Returns the value, or notes the error.
    pub fn check<T>(&mut self, place: &Place, result: Result<T, impl fmt::Display>) -> Option<T> {
        result.map_err(|error| self.add(place, error)).ok()
    }

    /// Returns the warnings, unless there are errors.
    pub fn finish(mut self) -> Result<Vec<Fault>> {
        for faults in [&mut self.errors, &mut self.warnings] {
            faults.sort();
            faults.dedup();
        }
        match self.errors.is_empty() {
            true => Ok(self.warnings),
            false => Err(Error::new(ErrorKind::InvalidInput, BundleError(self.errors))),
        }
    }
}

/// Returns the name that `word` is probably a slip for.
pub(super) fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let distance = |name: &'a str| {
        let allowed = [4, 7].into_iter().filter(|length| name.len() >= *length).count();
        let distance = (name.len().abs_diff(word.len()) <= allowed).then(|| strsim::osa_distance(name, &word))?;
        (distance <= allowed).then_some((distance, name))
    };
    names.into_iter().filter_map(distance).min().map(|(_, name)| name)
}

/// Ends a sentence about an unknown name with the nearest one, or else with those that there are.
pub(super) fn hint<'a, S: AsRef<str> + 'a>(word: &str, names: impl IntoIterator<Item = &'a S>) -> String {
    // The limit keeps a file with many faults and many names quick to refuse.
    let names: Vec<_> = names.into_iter().take(500).map(AsRef::as_ref).collect();
    match nearest(word, names.iter().copied()) {
        Some(name) => format!("did you mean {name:?}?"),
        None => format!("it has: {}", some_of(&names)),
    }
}
