//! Reads the files in a zip archive.

use std::io;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, RECOMMENDED_BUFFER_SIZE, ZipArchive};

use super::Blob;
use crate::text_file::read_lossy;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A file or link in an archive.
pub struct ZipEntry<'a> {
    pub name: &'a str,
    pub mode: u32,
    pub crc32: u32,
    pub size: u64,
    read: &'a dyn Fn() -> Fallible<String>,
}

impl ZipEntry<'_> {
    /// Unpacks a small text file.
    pub fn text(&self) -> Fallible<String> {
        (self.read)()
    }
}

/// Calls `visit` for everything but directories. Only what it reads is unpacked.
pub fn visit_entries(zip: &Blob, mut visit: impl FnMut(ZipEntry<'_>) -> Fallible<()>) -> Fallible<()> {
    let not_zip = |error| format!("it is not a whole zip archive ({error})");
    let mut buffer = vec![0; RECOMMENDED_BUFFER_SIZE];
    let archive = ZipArchive::from_seekable(zip.open()?, &mut buffer).map_err(not_zip)?;
    let mut headers = archive.entries(&mut buffer);
    while let Some(header) = headers.next_entry().map_err(not_zip)? {
        let Some(name) = header.file_path().try_normalize().ok().filter(|_| !header.is_dir()) else { continue };
        let name: &str = name.as_ref();
        let read = || {
            let entry = archive.get_entry(header.wayfinder()).map_err(not_zip)?;
            let text = match header.compression_method() {
                CompressionMethod::STORE => read_lossy(entry.verifying_reader(entry.reader())),
                CompressionMethod::DEFLATE => read_lossy(entry.verifying_reader(DeflateDecoder::new(entry.reader()))),
                _ => Err(io::Error::other("Juju cannot unpack that kind of compression")),
            };
            Ok(text.map_err(|error| format!("{name}: {error}"))?)
        };
        let (mode, crc32, size) = (header.mode().value(), header.crc32(), header.uncompressed_size_hint());
        visit(ZipEntry { name, mode, crc32, size, read: &read })?;
    }
    Ok(())
}

/// Returns one small text file, if the archive has it.
pub fn zip_text(zip: &Blob, name: &str) -> Fallible<Option<String>> {
    let mut text = None;
    visit_entries(zip, |entry| {
        if entry.name == name && text.is_none() {
            text = Some(entry.text()?);
        }
        Ok(())
    })?;
    Ok(text)
}
