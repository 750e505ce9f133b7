//! Saves downloads whose checksum is known.

use std::fs;
use std::path::Path;

use futures_util::{StreamExt, stream};
use juju_api_transport::{Download, TransportError, TransportErrorKind, rt};
use sha2::Digest;

use crate::Result;
use crate::error::invalid;

/// Fails if a file could not be created at this path.
pub(crate) async fn check_destination(path: &Path) -> Result<()> {
    // An empty download is saved the way that the real one will be.
    let trial = path.with_file_name(format!(".juju-trial-{:x}", fastrand::u64(..)));
    let saved = Download::new(200, stream::empty()).save(&trial).await;
    let destination = path.to_owned();
    let inspect = move || {
        let _ = fs::remove_file(&trial);
        fs::metadata(destination).is_ok_and(|metadata| !metadata.is_file())
    };
    let is_taken = rt::spawn_blocking(inspect).await.unwrap_or(true);
    if saved.is_err() || is_taken {
        return Err(invalid(format!("cannot write {}: name a file in a directory that you can write", path.display())));
    }
    Ok(())
}

/// Creates or replaces the file only if the whole body has this checksum. Returns its size.
pub(crate) async fn save_verified<D>(download: Download, checksum: Vec<u8>, path: &Path) -> Result<u64>
where
    D: Digest + Send + 'static,
{
    let verified = download.map_chunks(|chunks| {
        stream::unfold(Some((chunks, D::new(), checksum)), |state| async {
            let (mut chunks, mut digest, checksum) = state?;
            match chunks.next().await {
                Some(Ok(chunk)) => {
                    digest.update(&chunk);
                    Some((Ok(chunk), Some((chunks, digest, checksum))))
                }
                Some(Err(error)) => Some((Err(error), None)),
                None => (digest.finalize()[..] != checksum).then(|| {
                    let message = "the download does not match its checksum, and was discarded";
                    (Err(TransportError::new(TransportErrorKind::Protocol, message)), None)
                }),
            }
        })
    });
    Ok(verified.save(path).await?)
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
