//! Reading a `.charm` file or a charm's directory, so that a bad one is refused before anything is sent.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sha2::Sha256;
use tempfile::TempPath;

use super::Metadata;
use super::file::{hex_digest, read_blocking};
use super::pack::pack;
use super::zip::{Fallible, visit_entries};
use crate::Result;
use crate::compat::base_of_series;
use crate::names::charm_name;
use crate::text_file::FileError;
use crate::types::{CharmBase, CharmResourceMeta, Text};
use crate::yaml::{Document, Entry};

const METADATA: &str = "metadata.yaml";
const MANIFEST: &str = "manifest.yaml";
const REVISION: &str = "revision";
const ONLY_CHECKED: [&str; 2] = ["config.yaml", "actions.yaml"];

pub struct Archive {
    pub declared: Metadata,
    pub path: PathBuf,
    pub revision: u32,
    pub sha256: String,
    /// Keeps the file that a directory was packed into.
    _packed: Option<TempPath>,
}

impl Archive {
    pub async fn read(path: &Path) -> Result<Self> {
        read_blocking("charm", path, |path| {
            let packed = path.is_dir().then(|| pack(&path)).transpose()?;
            let path = packed.as_deref().map_or(path, Path::to_owned);
            let texts = texts(&path)?;
            let document = |name: &str| Document::<FileError>::parse(name.into(), texts.get(name).map(String::as_str));
            for name in ONLY_CHECKED {
                document(name)?.root().keys()?;
            }
            let declared = declared(&document(METADATA)?.root(), &document(MANIFEST)?.root())?;
            let revision = texts.get(REVISION).map_or(Ok(0), |text| text.trim().parse());
            let revision = revision.map_err(|_| "its `revision` file does not hold a number")?;
            Fallible::Ok(Self { declared, revision, sha256: hex_digest::<Sha256>(&path)?, path, _packed: packed })
        })
        .await
    }
}

/// The files that describe the charm, by name.
fn texts(path: &Path) -> Fallible<BTreeMap<&'static str, String>> {
    let (mut texts, mut has_code) = (BTreeMap::new(), false);
    visit_entries(path, |entry| {
        has_code |= entry.name == "dispatch" || entry.name.starts_with("hooks/");
        let mut wanted = [METADATA, MANIFEST, REVISION].into_iter().chain(ONLY_CHECKED);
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
        for series in metadata.get("series")?.items()? {
            let base = base_of_series(series.required_text()?);
            declared
                .bases
                .extend(base.map(|base| CharmBase::default().with_name(base.name).with_channel(base.channel)));
        }
    }
    Ok(declared)
}
