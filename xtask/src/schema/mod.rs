//! Juju's schema files, read and corrected to what the wire really carries.

pub mod corrections;
mod json;
mod json_schema;
#[cfg(test)]
pub mod sample;
mod sighting;
mod table;
#[cfg(test)]
mod tests;
mod type_info;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::release::Release;
use crate::shape::form::Signature;
use crate::shape::{Structs, Ty};
pub use sighting::Sighting;

/// One schema file.
#[derive(Debug)]
pub struct Schema {
    /// The file's name, for messages.
    pub name: String,
    pub release: Option<Release>,
    /// By name, then by version.
    pub facades: Vec<Facade>,
}

/// One version of a facade.
#[derive(Debug)]
pub struct Facade {
    pub name: String,
    pub version: u32,
    /// Who may call it, such as `model-user`. Empty if the file does not say.
    pub available_to: Vec<String>,
    pub methods: BTreeMap<String, Signature>,
    /// By Go's names.
    pub structs: Structs,
}

/// The schema files on a command line.
#[derive(Debug, clap::Args)]
pub struct Files {
    /// Schema files in either format, or folders of them.
    #[arg(value_name = "SCHEMA.json")]
    pub paths: Vec<PathBuf>,
    /// The release of Juju that they describe. By default it is read from each file's name.
    #[arg(long, value_name = "X.Y.Z")]
    pub release: Option<Release>,
}

impl Files {
    /// Reads them all, and sorts them with the newest release first.
    pub fn read(&self) -> Result<Vec<Schema>> {
        let mut paths = Vec::new();
        for path in &self.paths {
            let Ok(folder) = path.read_dir() else {
                paths.push(path.clone());
                continue;
            };
            let inside = folder.flatten().map(|entry| entry.path());
            let inside: BTreeSet<_> = inside.filter(|path| path.extension().is_some_and(|end| end == "json")).collect();
            ensure!(!inside.is_empty(), "{}: the folder has no `.json` file", path.display());
            paths.extend(inside);
        }
        let mut schemas: Vec<_> =
            paths.iter().map(|path| Schema::read(path, self.release.clone())).collect::<Result<_>>()?;
        schemas.sort_by(|one, other| other.release.cmp(&one.release));
        Ok(schemas)
    }
}

impl Schema {
    pub fn sightings(&self) -> impl Iterator<Item = Sighting<'_>> {
        self.facades.iter().flat_map(move |facade| {
            facade.methods.iter().map(move |(method, signature)| Sighting { schema: self, facade, method, signature })
        })
    }

    /// Reads either format. The release, unless given, is taken from the file's name.
    pub fn read(path: &Path, release: Option<Release>) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let release = release.or_else(|| Release::in_file_name(&name));
        std::fs::read(path)
            .context("cannot read the file")
            .and_then(|bytes| serde_json::from_slice(&bytes).context("not JSON"))
            .and_then(|json| Self::from_json(&name, release, &json))
            .with_context(|| path.display().to_string())
    }

    pub fn from_json(name: &str, release: Option<Release>, json: &Value) -> Result<Self> {
        let mut facades = match json {
            Value::Array(entries) => json_schema::read(entries)?,
            Value::Object(top) if top.contains_key("TypeInfo") => type_info::read(json)?,
            _ => bail!("not a Juju schema: expected a list of facades, or an object with `TypeInfo` and `Facades`"),
        };
        ensure!(!facades.is_empty(), "not a Juju schema: it lists no facade");
        let mut seen = BTreeSet::new();
        let mut corrector = corrections::Corrector::default();
        for facade in &mut facades {
            let place = format!("{} v{}", facade.name, facade.version);
            ensure!(seen.insert(place.clone()), "{place} is listed twice");
            corrector.correct(facade).context(place)?;
        }
        corrections::pair_other_watchers(&mut facades);
        facades.sort_by(|one, other| (&one.name, one.version).cmp(&(&other.name, other.version)));
        Ok(Self { name: name.to_owned(), release, facades })
    }

    /// Whether the file has no later version of this facade. An older version often shares the newest one's structs,
    /// and so shows fields that a controller of its own time would ignore.
    pub fn is_newest(&self, facade: &Facade) -> bool {
        !self.facades.iter().any(|other| other.name == facade.name && other.version > facade.version)
    }
}

impl Facade {
    pub fn is_watcher(&self) -> bool {
        let takes_nothing = |name| self.methods.get(name).is_some_and(|method| method.params == Ty::EMPTY);
        self.name.ends_with("Watcher") && self.methods.len() == 2 && takes_nothing("Next") && takes_nothing("Stop")
    }
}
