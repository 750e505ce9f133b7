//! Juju's format: reading, merging, checking and writing. Nothing here talks to a controller.

mod application;
mod fields;
mod files;
mod overlay;
mod read;
mod tree;
mod verify;
mod write;

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use self::files::Files;
use self::tree::Node;
use super::fault::{Fault, Faults, Origin, Place};
use super::spec::Spec;
use crate::Result;
use crate::charm::{Blob, zip_text};
use crate::text_file::{self, FileError};

pub const BUNDLE_FILE: &str = "bundle.yaml";

/// The text of a bundle or an overlay, which may have several documents.
pub struct Input {
    origin: Origin,
    text: Result<String, FileError>,
}

impl Input {
    /// Reads a YAML file, or the `bundle.yaml` in a directory or a zip archive.
    pub fn file(path: &Path) -> Self {
        let name = if path.is_dir() { path.join(BUNDLE_FILE) } else { path.to_owned() };
        let text = match is_zip(&name) {
            true => unpack(&Blob::Path(name.clone())),
            false => {
                text_file::read(&name).and_then(|text| text.ok_or_else(|| FileError::new("there is no such file")))
            }
        };
        let directory = absolute(&name).parent().map(Path::to_owned);
        Self { origin: Origin { name, directory }, text }
    }

    /// Its paths are relative to the current directory.
    pub fn text(name: &str, text: &str) -> Self {
        let origin = Origin { name: name.into(), directory: Some(absolute(".".as_ref())) };
        Self { origin, text: text_file::read_lossy(text.as_bytes()).map_err(FileError::new) }
    }

    /// Reads an archive that Charmhub sent.
    pub fn downloaded(url: &str, archive: &Blob) -> Self {
        Self { origin: Origin { name: url.into(), directory: None }, text: unpack(archive) }
    }
}

fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    text_file::open(path).and_then(|mut file: File| file.read_exact(&mut start)).is_ok() && start == *b"PK\x03\x04"
}

fn unpack(archive: &Blob) -> Result<String, FileError> {
    let text = zip_text(archive, BUNDLE_FILE).map_err(FileError::new)?;
    text.ok_or_else(|| FileError::new(format!("the archive has no {BUNDLE_FILE}")))
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// A bundle with its overlays merged in. It has no fault that can be seen without a controller.
pub struct Merged {
    root: Node,
    pub spec: Spec,
    pub warnings: Vec<Fault>,
}

impl Merged {
    /// Merges each document of `overlays` into `base`, or without one into the first of them.
    pub fn new(base: Option<&Self>, first: Input, overlays: Vec<Input>) -> Result<Self> {
        let (mut faults, mut is_whole) = (Faults::default(), true);
        let first = (Arc::new(first.origin), first.text);
        let empty = || Node::empty(Place { origin: first.0.clone(), line: 0 });
        let (mut root, mut has_base) = (base.map_or_else(empty, |base| base.root.clone()), base.is_some());
        let mut files = Files::new(root.place.origin.directory.clone());
        let others = overlays.into_iter().map(|source| (Arc::new(source.origin), source.text));
        for (origin, text) in std::iter::once(first).chain(others) {
            let documents = text.and_then(|text| tree::parse(&origin, &text)).unwrap_or_else(|error| {
                faults.add_file(&origin.name, error);
                is_whole = false;
                Vec::new()
            });
            for mut document in documents {
                overlay::normalize(&mut document, &mut faults);
                files.resolve(&mut document, &mut faults);
                match std::mem::replace(&mut has_base, true) {
                    true => overlay::merge(&mut root, document, &mut faults),
                    false => root = document,
                }
            }
        }
        // What a file that cannot be read would have said is unknown, so other faults might be false.
        let spec = if is_whole { read::spec(&root, &mut faults) } else { Spec::default() };
        Ok(Self { root, spec, warnings: faults.finish()? })
    }

    pub fn to_yaml(&self) -> String {
        write::yaml(self.root.clone())
    }
}
