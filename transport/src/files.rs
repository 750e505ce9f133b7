//! The files that bodies are read from and downloads are saved to.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::fs;

use crate::download::cannot_write;
use crate::{Download, TransportError};

/// Opens a regular file, and returns it with its size.
pub(crate) async fn open(path: &Path) -> io::Result<(fs::File, u64)> {
    // Check this first, because opening a named pipe would block.
    let metadata = fs::metadata(path).await?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((fs::File::open(path).await?, metadata.len()))
}

pub(crate) async fn save(download: Download, path: &Path) -> Result<u64, TransportError> {
    let name = path.display().to_string();
    let failed = |error| cannot_write(&name, error);
    // Follow a symbolic link, so that the rename does not replace the link itself.
    let path = fs::canonicalize(path).await.unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).await.is_ok_and(|metadata| !metadata.is_file()) {
        return Err(failed(io::Error::other("it is not a regular file")));
    }
    let (partial, mut file) = PartialFile::create_beside(&path).await.map_err(failed)?;
    let size = download.copy(&mut file, &name).await?;
    file.sync_all().await.map_err(failed)?;
    fs::rename(&partial.0, &path).await.map_err(failed)?;
    Ok(size)
}

/// A temporary file, which is deleted on drop unless it has been renamed.
struct PartialFile(PathBuf);

impl PartialFile {
    async fn create_beside(path: &Path) -> io::Result<(Self, fs::File)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let mut options = fs::OpenOptions::new();
        options.write(true).create_new(true);
        #[cfg(unix)]
        options.mode(0o600);
        loop {
            let serial = COUNT.fetch_add(1, Ordering::Relaxed);
            let partial = path.with_file_name(format!(".juju-download-{}-{serial}", std::process::id()));
            match options.open(&partial).await {
                // A killed process with the same id left it behind.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                opened => return opened.map(|file| (Self(partial), file)),
            }
        }
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}
