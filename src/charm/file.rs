//! Reading the files that are to be uploaded.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use juju_api_transport::rt;
use sha2::Digest;

use crate::error::invalid;
use crate::text_file::{self, open};
use crate::{Error, ErrorKind, Result};

/// Reads a caller's file without blocking the runtime, and names the file in any error.
pub(super) async fn read_blocking<T: Send + 'static, E: Display>(
    what: &str,
    path: &Path,
    read: impl FnOnce(PathBuf) -> Result<T, E> + Send + 'static,
) -> Result<T> {
    let owned = path.to_owned();
    let outcome = rt::spawn_blocking(|| read(owned).map_err(|error| error.to_string())).await;
    let outcome = outcome.map_err(|error| Error::new(ErrorKind::Other, error))?;
    outcome.map_err(|why| invalid(format!("cannot use {} as a {what}: {why}", path.display())))
}

/// Reads the file that the CLI's `--config` takes.
pub async fn read_config_file(path: &Path) -> Result<String> {
    let read =
        |path: PathBuf| text_file::read(&path).map_err(|error| error.cause)?.ok_or("it does not exist".to_owned());
    read_blocking("config file", path, read).await
}

pub(super) fn hex_digest<D: Digest>(path: &Path) -> io::Result<String> {
    let (mut file, mut digest, mut chunk) = (open(path)?, D::new(), vec![0; 64 << 10]);
    loop {
        match file.read(&mut chunk) {
            Ok(0) => return Ok(hex(&digest.finalize())),
            Ok(count) => digest.update(&chunk[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
