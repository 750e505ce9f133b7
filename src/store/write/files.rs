//! Changes the store's files under the CLI's own locks.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::retry::Backoff;
use crate::store::StoreError;
use crate::store::file::Document;
use crate::yaml::Tree;
use crate::{Error, ErrorKind, Result};

/// How long the CLI itself waits for its lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
/// In the order of writing, so that a controller is never listed before its account.
const NAMES: [&str; 4] = ["accounts.yaml", "models.yaml", "bootstrap-config.yaml", "controllers.yaml"];

/// The content of the store's YAML files.
pub(super) struct Files {
    pub accounts: Tree,
    pub models: Tree,
    pub bootstrap: Tree,
    pub controllers: Tree,
}

/// Locks the store, and replaces the files that `change` alters. If it fails, nothing is written. This blocks.
pub(super) fn edit<T>(directory: &Path, change: impl FnOnce(&mut Files) -> Result<T>) -> Result<T> {
    let lock_path = lock_path(directory);
    // Another user's lock file can be opened only for reading.
    let lock = File::open(&lock_path).or_else(|_| create(&lock_path, directory));
    let lock = lock.map_err(|error| cannot_write(&lock_path, error))?;
    wait_for_lock(&lock_path, || match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(false),
        outcome => outcome.map(|()| true).map_err(io::Error::from),
    })?;

    let read = |name| -> Result<Tree> {
        let document = Document::read(directory.join(name))?;
        // Anything but a map here would be overwritten.
        document.root().get("controllers")?.keys()?;
        Ok(document.root().to_tree()?)
    };
    let before = [read(NAMES[0])?, read(NAMES[1])?, read(NAMES[2])?, read(NAMES[3])?];
    let [accounts, models, bootstrap, controllers] = before.clone();
    let mut files = Files { accounts, models, bootstrap, controllers };
    let output = change(&mut files)?;

    let after = [files.accounts, files.models, files.bootstrap, files.controllers];
    let changed = NAMES.iter().zip(before).zip(after).filter(|((_, before), after)| before != after);
    for (count, ((name, _), tree)) in changed.enumerate() {
        replace(&directory.join(name), tree.to_yaml().as_bytes()).map_err(|error| error.with_applied(count > 0))?;
    }
    Ok(output)
}

/// Replaces a controller's cookie jar with what `change` makes of its text, or removes it. This blocks.
pub(super) fn edit_jar(path: &Path, change: impl FnOnce(Option<String>) -> Option<String>) -> Result<()> {
    let lock_path = path.with_added_extension("lock");
    let directory = path.parent().unwrap_or(path);
    let lock = create_directory(directory).and_then(|()| create(&lock_path, directory));
    let lock = lock.map_err(|error| cannot_write(&lock_path, error))?;
    wait_for_lock(&lock_path, || try_lock_jar(&lock))?;
    let outcome = match change(fs::read_to_string(path).ok()) {
        Some(text) => replace(path, text.as_bytes()),
        None if path.exists() => fs::remove_file(path).map_err(|error| cannot_write(path, error)),
        None => Ok(()),
    };
    let _ = fs::remove_file(&lock_path);
    outcome
}

/// The CLI's cookie jar takes a record lock, which `flock` does not see.
#[cfg(unix)]
fn try_lock_jar(file: &File) -> io::Result<bool> {
    use rustix::io::Errno;
    match rustix::fs::fcntl_lock(file, rustix::fs::FlockOperation::NonBlockingLockExclusive) {
        Err(Errno::AGAIN | Errno::ACCESS) => Ok(false),
        outcome => Ok(outcome.map(|()| true)?),
    }
}

#[cfg(not(unix))]
fn try_lock_jar(file: &File) -> io::Result<bool> {
    Ok(file.try_lock().is_ok())
}

fn wait_for_lock(path: &Path, try_lock: impl Fn() -> io::Result<bool>) -> Result<()> {
    let mut waited = Duration::ZERO;
    while !try_lock().map_err(|error| cannot_write(path, error))? {
        if waited >= LOCK_TIMEOUT {
            let message = format!("another program has held {} for {LOCK_TIMEOUT:?}", path.display());
            return Err(Error::msg(ErrorKind::Timeout, message));
        }
        let pause = Backoff::POLL.jittered(1);
        std::thread::sleep(pause);
        waited += pause;
    }
    Ok(())
}

/// The CLI names its lock for the path of `controllers.yaml`, as Go's `filepath.Clean` spells it.
fn lock_path(directory: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in directory.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && clean.file_name().is_some() {
            clean.pop();
        } else {
            clean.push(part);
        }
    }
    let hash = Sha256::digest(clean.join("controllers.yaml").as_os_str().as_encoded_bytes());
    // It takes the hexadecimal of the hexadecimal.
    std::env::temp_dir().join(format!("juju-store-lock-{}", hex(hex(&hash[..4]).as_bytes())))
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A reader sees the old content or the new. The file keeps its mode and owner, and a link to it stays a link.
fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let temporary = real.with_added_extension(format!("{:x}.new", fastrand::u64(..)));
    let write = || {
        let directory = real.parent().unwrap_or(&real);
        create_directory(directory)?;
        let existing = fs::metadata(&real).ok();
        let mut file = create(&temporary, if existing.is_some() { &real } else { directory })?;
        file.write_all(content)?;
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        file.sync_all()?;
        fs::rename(&temporary, &real)
    };
    write().map_err(|error| {
        let _ = fs::remove_file(&temporary);
        cannot_write(path, error)
    })
}

/// Opens a private file. Under `sudo`, a new one goes to the owner of `like`, or their CLI could not open it.
fn create(path: &Path, like: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).clone().create_new(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => options.open(path),
        created => created.inspect(|_| give_to_owner_of(path, like)),
    }
}

fn create_directory(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    // A directory that is new inside a shared one, such as /tmp, stays its maker's.
    if let Some(store) = path.parent().filter(|parent| parent.join("controllers.yaml").exists()) {
        give_to_owner_of(path, store);
    }
    Ok(())
}

#[cfg(unix)]
fn give_to_owner_of(path: &Path, like: &Path) {
    use std::os::unix::fs::{MetadataExt, lchown};
    let _ = fs::metadata(like).and_then(|like| lchown(path, Some(like.uid()), Some(like.gid())));
}

#[cfg(not(unix))]
fn give_to_owner_of(_: &Path, _: &Path) {}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    StoreError::new(format!("cannot be written: {error}")).in_file(path).into()
}
