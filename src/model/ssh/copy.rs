//! Copies files and directories, with the host's own `cat` and `tar`.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Component, Path};

use juju_api_transport::rt;
use tempfile::NamedTempFile;
use tokio::io::{AsyncRead, AsyncWrite, empty, sink};

use super::command::capture;
use super::{Command, Session};
use crate::error::{invalid, not_found};
use crate::{Error, ErrorKind, Result};

/// Takes a path, a size and a mode. Input that is cut short looks like its end, so the size is checked.
const RECEIVE_FILE: &str = r#"
    [ ! -d "$1" ] || { echo "it is a directory; name the file" >&2; exit 1; }
    new=$(mktemp "$1.XXXXXX") || exit
    cat > "$new" && [ "$(wc -c < "$new")" -eq "$2" ] && chmod "$3" "$new" && mv -f "$new" "$1" ||
        { rm -f "$new"; echo "the file did not arrive whole" >&2; exit 1; }"#;
const RECEIVE_DIRECTORY: &str = r#"mkdir -p "$1" && cd "$1" && tar --no-overwrite-dir -xof -"#;
const DESCRIBE: &str = r#"if [ -d "$1" ]; then echo directory; elif [ -e "$1" ]; then echo file; fi"#;
/// How much of a failed copy's standard error goes into the error, in characters.
const MAX_QUOTED: usize = 400;

/// Copies. The destination is always the copy's own path, and never a directory to put it in. A remote path that is
/// relative starts at the user's home.
impl Session {
    /// Copies a file or a directory to the host, with its modes.
    ///
    /// A file appears only once it is complete. A directory is merged into one that exists, and links in it stay links.
    ///
    /// # Errors
    ///
    /// A local path that cannot be read is [`InvalidInput`](crate::ErrorKind::InvalidInput). A remote one that cannot
    /// be written is [`Failed`](crate::ErrorKind::Failed), with the host's reason.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(session: juju_api::model::ssh::Session) -> juju_api::Result<()> {
    /// session.upload("fixtures", "/tmp/fixtures").await?;
    /// # Ok(()) }
    /// ```
    pub async fn upload(&self, local: impl AsRef<Path>, remote: impl AsRef<str>) -> Result<()> {
        let (local, remote) = (local.as_ref(), checked(remote.as_ref())?);
        let (file, command) = blocking(local, move |local| {
            let metadata = fs::metadata(local)?;
            if metadata.is_dir() {
                return Ok((pack(local)?, Command::shell(RECEIVE_DIRECTORY).arg(remote)));
            }
            let arguments = [remote, metadata.len().to_string(), format!("{:o}", mode(&metadata))];
            Ok((crate::text_file::open(local)?, Command::shell(RECEIVE_FILE).args(arguments)))
        })
        .await?;
        self.transfer(command, tokio::fs::File::from_std(file), sink()).await
    }

    /// Copies a file or a directory from the host.
    ///
    /// A file appears only once it is complete, and only its owner can read it. A directory keeps its modes and is
    /// merged into one that exists. Whatever the host sends, nothing is written outside `local`.
    ///
    /// # Errors
    ///
    /// A remote path that does not exist is [not found](crate::Error::is_not_found), and one that cannot be read is
    /// [`Failed`](crate::ErrorKind::Failed), with the host's reason. A local one that cannot be written is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(session: juju_api::model::ssh::Session) -> juju_api::Result<()> {
    /// session.download("/var/log/juju", "logs").await?;
    /// # Ok(()) }
    /// ```
    pub async fn download(&self, remote: impl AsRef<str>, local: impl AsRef<Path>) -> Result<()> {
        let (remote, local) = (checked(remote.as_ref())?, local.as_ref());
        let is_directory = match self.run(Command::shell(DESCRIBE).arg(&remote)).await?.stdout().trim() {
            "" => return Err(not_found(format!("{}: {remote} is not found, or this user cannot see it", self.host))),
            kind => kind == "directory",
        };
        let command =
            if is_directory { Command::from(["tar", "-cf", "-", "-C", &remote, "."]) } else { ["cat", &remote].into() };
        let (writer, spool) = blocking(local, move |local| {
            let existing = fs::metadata(local).ok();
            if existing.as_ref().is_some_and(|it| if is_directory { !it.is_dir() } else { !it.is_file() }) {
                return Err(io::Error::other(if is_directory {
                    "it is no directory"
                } else {
                    "it is no regular file"
                }));
            }
            let parent = local.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
            let spool = NamedTempFile::new_in(if is_directory && existing.is_some() { local } else { parent })?;
            Ok((spool.reopen()?, spool))
        })
        .await?;
        self.transfer(command, empty(), tokio::fs::File::from_std(writer)).await?;
        let finish = move |local: &Path| {
            if is_directory {
                unpack(spool.into_file(), local)
            } else {
                spool.persist(local).map(drop).map_err(io::Error::from)
            }
        };
        blocking(local, finish).await.map_err(|error| error.with_applied(is_directory))
    }

    async fn transfer(
        &self,
        command: Command,
        from: impl AsyncRead + Unpin,
        to: impl AsyncWrite + Unpin,
    ) -> Result<()> {
        let (writer, reader) = tokio::io::duplex(MAX_QUOTED);
        let (exit_code, stderr) = tokio::try_join!(self.exchange(&command, from, to, writer), capture(reader))?;
        if exit_code == 0 {
            return Ok(());
        }
        let reason: String = String::from_utf8_lossy(stderr.expose()).trim().chars().take(MAX_QUOTED).collect();
        Err(Error::msg(ErrorKind::Failed, format!("{}: the copy failed: {reason:?}", self.host)).with_applied(true))
    }
}

/// Returns a path that no program takes for an option.
fn checked(remote: &str) -> Result<String> {
    if remote.is_empty() {
        return Err(invalid("the remote path is empty"));
    }
    let relative = remote.strip_prefix("~/").unwrap_or(remote);
    Ok(if remote.starts_with('/') { remote.to_owned() } else { format!("./{relative}") })
}

async fn blocking<T: Send + 'static>(
    path: &Path,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> Result<T> {
    let owned = path.to_owned();
    let outcome =
        rt::spawn_blocking(move || work(&owned)).await.map_err(|error| Error::new(ErrorKind::Other, error))?;
    outcome.map_err(|error| Error::new(ErrorKind::InvalidInput, error).context(path.display()))
}

fn pack(directory: &Path) -> io::Result<File> {
    let mut builder = tar::Builder::new(tempfile::tempfile()?);
    builder.follow_symlinks(false);
    // With the final slash, a link to a directory is read as the directory.
    builder.append_dir_all(".", directory.join(""))?;
    let mut file = builder.into_inner()?;
    file.rewind()?;
    Ok(file)
}

/// The library refuses to write through a link that leads outside. It would silently skip a path with `..`.
fn unpack(mut archive: File, directory: &Path) -> io::Result<()> {
    for entry in tar::Archive::new(&archive).entries_with_seek()? {
        if !entry?.path()?.components().all(|part| matches!(part, Component::CurDir | Component::Normal(_))) {
            return Err(io::Error::other("the host sent a path that leads outside it"));
        }
    }
    archive.rewind()?;
    tar::Archive::new(archive).unpack(directory)
}

#[cfg(unix)]
fn mode(metadata: &fs::Metadata) -> u32 {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o777
}

#[cfg(not(unix))]
fn mode(_: &fs::Metadata) -> u32 {
    0o644
}
