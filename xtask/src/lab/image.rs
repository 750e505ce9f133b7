//! The disk image that every machine starts from.

use std::fs;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{io, slice};

use anyhow::{Context, Result};

use super::{MACHINE_ROOT, source};
use crate::interop::{Cache, fingerprint, tools};

pub fn install(cache: &Cache) -> Result<PathBuf> {
    let script = source("machine/make-image");
    cache.installation(&format!("lab-image-{}", fingerprint(slice::from_ref(&script))?), |image| {
        eprintln!("installing Debian for the lab's machines; it takes a few minutes");
        tools::run(Command::new(&script).arg(image), "install bash")
            .context("cannot make the machines' image, which needs a host with apt-get and dpkg")?;
        Ok(give_to_machines(image)?)
    })
}

/// Moves each file's owner and group into the range of the lab's user namespace.
fn give_to_machines(path: &Path) -> io::Result<()> {
    let metadata = fs::symlink_metadata(path)?;
    // A file with several links is visited once for each.
    if metadata.uid() < MACHINE_ROOT {
        lchown(path, Some(metadata.uid() + MACHINE_ROOT), Some(metadata.gid() + MACHINE_ROOT))?;
        if !metadata.is_symlink() {
            // Changing the owner cleared the set-user-ID bit, which sudo needs.
            fs::set_permissions(path, metadata.permissions())?;
        }
    }
    if metadata.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| give_to_machines(&entry?.path()))?;
    }
    Ok(())
}
