//! Reading a `.charm` file, so that a bad one is refused before anything is sent.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};
use sha2::Sha256;

use super::Metadata;
use super::file::{hex_digest, read_blocking};
use crate::Result;
use crate::compat::base_of_series;
use crate::names::charm_name;
use crate::text_file::{FileError, open, read_lossy};
use crate::types::{CharmBase, CharmResourceMeta, Text};
use crate::yaml::{Document, Entry};

const METADATA: &str = "metadata.yaml";
const MANIFEST: &str = "manifest.yaml";
const REVISION: &str = "revision";
const ONLY_CHECKED: [&str; 2] = ["config.yaml", "actions.yaml"];

type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct Archive {
    pub declared: Metadata,
    pub path: PathBuf,
    pub revision: u32,
    pub sha256: String,
}

impl Archive {
    pub async fn read(path: &Path) -> Result<Self> {
        read_blocking("charm", path, |path| {
            if path.is_dir() {
                return Err("it is a directory; pack it with `charmcraft pack`".into());
            }
            let texts = texts(&path)?;
            let document = |name: &str| Document::<FileError>::parse(name.into(), texts.get(name).map(String::as_str));
            for name in ONLY_CHECKED {
                document(name)?.root().keys()?;
            }
            let declared = declared(&document(METADATA)?.root(), &document(MANIFEST)?.root())?;
            let revision = texts.get(REVISION).map_or(Ok(0), |text| text.trim().parse());
            let revision = revision.map_err(|_| "its `revision` file does not hold a number")?;
            Fallible::Ok(Self { declared, revision, sha256: hex_digest::<Sha256>(&path)?, path })
        })
        .await
    }
}

/// The files that describe the charm, by name.
fn texts(path: &Path) -> Fallible<BTreeMap<&'static str, String>> {
    let not_zip = |error| format!("it is not a whole zip archive ({error})");
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_file(open(path)?, &mut buffer).map_err(not_zip)?;
    let (mut texts, mut has_code) = (BTreeMap::new(), false);
    let mut headers = archive.entries(&mut buffer);
    while let Some(header) = headers.next_entry().map_err(not_zip)? {
        let Ok(name) = header.file_path().try_normalize() else { continue };
        let name: &str = name.as_ref();
        has_code |= name == "dispatch" || (name.starts_with("hooks/") && !header.is_dir());
        let mut wanted = [METADATA, MANIFEST, REVISION].into_iter().chain(ONLY_CHECKED);
        let Some(name) = wanted.find(|wanted| *wanted == name) else { continue };
        let entry = archive.get_entry(header.wayfinder()).map_err(not_zip)?;
        let text = match header.compression_method() {
            CompressionMethod::STORE => read_lossy(entry.verifying_reader(entry.reader())),
            CompressionMethod::DEFLATE => read_lossy(entry.verifying_reader(DeflateDecoder::new(entry.reader()))),
            _ => Err(io::Error::other("Juju cannot unpack that kind of compression")),
        };
        texts.insert(name, text.map_err(|error| format!("{name}: {error}"))?);
    }
    match (texts.contains_key(METADATA), has_code) {
        (false, _) => Err(format!("it has no {METADATA}").into()),
        (_, false) => Err("it has no `dispatch` file and no hooks".into()),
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
