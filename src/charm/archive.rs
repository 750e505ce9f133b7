//! Reading a `.charm` file or a charm's directory, so that a bad one is refused before anything is sent.
//!
//! Only what a client acts on is read. The controller judges the rest when it gets the charm.

use std::collections::BTreeMap;

use sha2::Sha256;
use tempfile::TempPath;

use super::pack::pack;
use super::zip::{Fallible, visit_entries};
use super::{Blob, Metadata, lxd_profile};
use crate::Result;
use crate::compat::Release;
use crate::error::invalid;
use crate::names::charm_name;
use crate::text_file::FileError;
use crate::types::{CharmBase, CharmResourceMeta, Text, Version};
use crate::yaml::{Document, Entry};

const METADATA: &str = "metadata.yaml";
const MANIFEST: &str = "manifest.yaml";
const REVISION: &str = "revision";
const LXD_PROFILE: &str = "lxd-profile.yaml";

pub struct Archive {
    pub declared: Metadata,
    pub zip: Blob,
    pub revision: u64,
    pub sha256: String,
    min_juju_version: Option<Version>,
    /// Why the charm's LXD profile needs `force`.
    profile_fault: Option<FileError>,
    /// Keeps the file that a directory was packed into.
    _packed: Option<TempPath>,
}

impl Archive {
    pub async fn read(given: Blob) -> Result<Self> {
        given
            .read_as("charm", |given| {
                let packed = match given {
                    Blob::Path(path) if path.is_dir() => Some(pack(path)?),
                    _ => None,
                };
                let zip = packed.as_deref().map_or_else(|| given.clone(), |packed| Blob::Path(packed.into()));
                let texts = texts(&zip)?;
                let document =
                    |name: &str| Document::<FileError>::parse(name.into(), texts.get(name).map(String::as_str));
                let metadata = document(METADATA)?;
                let revision = texts.get(REVISION).map_or(Some(0), |text| leading_number(text));
                Fallible::Ok(Self {
                    declared: declared(&metadata.root(), &document(MANIFEST)?.root())?,
                    revision: revision.ok_or("its `revision` file does not start with a number")?,
                    min_juju_version: metadata
                        .root()
                        .get("min-juju-version")?
                        .text()?
                        .and_then(|text| text.parse().ok()),
                    profile_fault: document(LXD_PROFILE).and_then(|profile| lxd_profile::check(&profile.root())).err(),
                    sha256: zip.hex_digest::<Sha256>()?,
                    zip,
                    _packed: packed,
                })
            })
            .await
    }

    /// Makes the checks that Juju leaves to its client.
    pub fn check_for(&self, release: &Release, force: bool) -> Result<()> {
        let name = &self.declared.name;
        if let Some(version) = self.min_juju_version.as_ref().filter(|version| release.is_older_than(version)) {
            return Err(invalid(format!("{name} needs Juju {version} or later")));
        }
        match self.profile_fault.as_ref().filter(|_| !force && release.applies_lxd_profiles()) {
            Some(fault) => Err(invalid(format!("{name}: {fault}; if you trust the charm, `force` it"))),
            None => Ok(()),
        }
    }
}

/// Reads a number as Go scans one: a leading zero makes it octal, and whatever follows it is ignored.
fn leading_number(text: &str) -> Option<u64> {
    let text = text.trim_start().trim_start_matches('+');
    let radix = if text.starts_with('0') { 8 } else { 10 };
    let (text, radix) = text.strip_prefix("0x").map_or((text, radix), |digits| (digits, 16));
    u64::from_str_radix(text.split(|each: char| !each.is_digit(radix)).next()?, radix).ok()
}

/// The files that describe the charm, by name.
fn texts(zip: &Blob) -> Fallible<BTreeMap<&'static str, String>> {
    let (mut texts, mut has_code) = (BTreeMap::new(), false);
    visit_entries(zip, |entry| {
        has_code |= entry.name == "dispatch" || entry.name.starts_with("hooks/");
        let mut wanted = [METADATA, MANIFEST, REVISION, LXD_PROFILE].into_iter();
        if let Some(name) = wanted.find(|wanted| *wanted == entry.name) {
            texts.insert(name, entry.text()?);
        }
        Ok(())
    })?;
    match (texts.contains_key(METADATA), has_code) {
        (false, _) => Err(format!("it has no {METADATA}").into()),
        (_, false) => Err("it has no `dispatch` file and no hooks; build the charm with `charmcraft pack`".into()),
        _ => Ok(texts),
    }
}

fn declared(metadata: &Entry<'_>, manifest: &Entry<'_>) -> Result<Metadata, FileError> {
    let mut declared = Metadata {
        name: metadata.get("name")?.parse(charm_name)?,
        subordinate: metadata.get("subordinate")?.flag()?,
        ..Metadata::default()
    };
    let resources = metadata.get("resources")?;
    for name in resources.keys()? {
        let resource = resources.get(name)?;
        let meta = CharmResourceMeta::default()
            .with_name(name)
            .with_type(resource.get("type")?.text()?.unwrap_or("file"))
            .with_path(resource.get("filename")?.text()?.unwrap_or_default())
            .with_description(resource.get("description")?.text()?.unwrap_or_default());
        declared.resources.insert(name, meta);
    }
    for base in manifest.get("bases")?.items()? {
        let architectures = base.get("architectures")?.items()?;
        let architectures = architectures.iter().map(|each| each.required_text().map(Text::from));
        declared.bases.push(
            CharmBase::default()
                .with_name(base.get("name")?.required_text()?)
                .with_channel(base.get("channel")?.required_text()?)
                .with_architectures(architectures.collect::<Result<Vec<_>, _>>()?),
        );
    }
    if declared.bases.is_empty() {
        let series = metadata.get("series")?.items()?;
        declared.set_series(series.iter().map(Entry::required_text).collect::<Result<Vec<_>, _>>()?.into_iter());
    }
    Ok(declared)
}
