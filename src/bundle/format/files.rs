//! Reads the files that a document includes, and makes its paths absolute.

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::tree::Node;
use crate::bundle::fault::{Faults, Place};
use crate::text_file;

const MAX_FILE_MIB: u64 = 8;
/// An alias can include one file many times.
const MAX_TOTAL_MIB: usize = 64;

pub struct Files {
    /// Juju looks for an overlay's resources beside the bundle.
    bundle_directory: Option<PathBuf>,
    included_bytes: usize,
}

impl Files {
    pub fn new(bundle_directory: Option<PathBuf>) -> Self {
        Self { bundle_directory, included_bytes: 0 }
    }

    pub fn resolve(&mut self, document: &mut Node, faults: &mut Faults) {
        for machine in document.children_mut("machines") {
            machine
                .children_mut("annotations")
                .for_each(|node| replace(node, faults, |text, at| self.include(text, at)));
        }
        for application in document.children_mut("applications") {
            for key in ["options", "annotations"] {
                application.children_mut(key).for_each(|node| replace(node, faults, |text, at| self.include(text, at)));
            }
            application.get_mut("charm").into_iter().for_each(|node| replace(node, faults, charm));
            application
                .children_mut("resources")
                .for_each(|node| replace(node, faults, |text, at| self.resource(text, at)));
        }
    }

    fn include(&mut self, text: &str, place: &Place) -> Replacement {
        let Some((scheme @ ("include-file" | "include-base64"), name)) = text.split_once("://") else {
            return Ok(None);
        };
        let path = join(directory(place)?, name);
        let too_much = || format!("the included files are over the limit of {MAX_TOTAL_MIB} MiB in all");
        if self.included_bytes > MAX_TOTAL_MIB << 20 {
            return Err(too_much());
        }
        let content = if scheme == "include-file" { read_text(&path) } else { read_base64(&path) };
        // A file that is refused has been read too.
        let size = std::fs::metadata(&path).map_or(0, |file| file.len().min(MAX_FILE_MIB << 20));
        self.included_bytes += size as usize;
        let content = content.map_err(|why| format!("cannot include {}: {why}", path.display()))?;
        if self.included_bytes > MAX_TOTAL_MIB << 20 { Err(too_much()) } else { Ok(Some(content)) }
    }

    /// A resource is a revision, a file or an image. Only a file that exists, or a leading dot or slash, tells which.
    fn resource(&self, text: &str, place: &Place) -> Replacement {
        if text.parse::<i64>().is_ok() || text.is_empty() || (place.origin.directory.is_none() && !is_path(text)) {
            return Ok(None);
        }
        let own = join(directory(place)?, text);
        let beside_bundle = self.bundle_directory.as_ref().map(|directory| join(directory, text));
        let found = beside_bundle.into_iter().chain([own.clone()]).find(|path| path.is_file());
        found.or(is_path(text).then_some(own)).map(as_text).transpose()
    }
}

/// A scalar's new text, if it changes.
type Replacement = Result<Option<String>, String>;

fn replace(node: &mut Node, faults: &mut Faults, replacement: impl FnOnce(&str, &Place) -> Replacement) {
    let Some(text) = node.text() else { return };
    if let Some(Some(text)) = faults.check(&node.place, replacement(text, &node.place)) {
        node.set_text(text);
    }
}

fn charm(text: &str, place: &Place) -> Replacement {
    match text.strip_prefix("local:") {
        Some(name) => Some(join(directory(place)?, name)).filter(|path| path.exists()).map(as_text).transpose(),
        None if is_path(text) => as_text(join(directory(place)?, text)).map(Some),
        None => Ok(None),
    }
}

fn is_path(text: &str) -> bool {
    text.starts_with(['.', '/']) || Path::new(text).is_absolute()
}

fn directory(place: &Place) -> Result<&Path, String> {
    place.origin.directory.as_deref().ok_or_else(|| "a bundle from Charmhub cannot use a local file".to_owned())
}

fn join(directory: &Path, name: &str) -> PathBuf {
    directory.join(name).components().collect()
}

fn as_text(path: PathBuf) -> Result<String, String> {
    path.into_os_string().into_string().map_err(|path| format!("the path {path:?} is not UTF-8"))
}

fn read_text(path: &Path) -> Result<String, String> {
    text_file::read(path).map_err(|error| error.cause)?.ok_or_else(|| "there is no such file".to_owned())
}

fn read_base64(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = text_file::open(path).and_then(|file| file.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|error| error.to_string())? as u64 > MAX_FILE_MIB << 20 {
        return Err(format!("it is over the limit of {MAX_FILE_MIB} MiB"));
    }
    Ok(BASE64_STANDARD.encode(bytes))
}
