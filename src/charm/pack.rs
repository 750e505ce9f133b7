//! Packs a charm's directory as `juju deploy` does. The same files always give the same bytes.

use std::fs::{self, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, Path};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use tempfile::{NamedTempFile, TempPath};

use super::ignore::{IGNORE_FILE, Ignore};
use super::zip::Fallible;
use crate::text_file;

const FILE: u32 = 0o100_644;
const PROGRAM: u32 = 0o100_755;
const DIRECTORY: u32 = 0o040_755;
const LINK: u32 = 0o120_777;

/// How the names of hooks end. Juju makes these executable.
const HOOKS: &str = "install start config-changed upgrade-charm stop remove action collect-metrics \
    meter-status-changed leader-elected leader-deposed leader-settings-changed update-status pre-series-upgrade \
    post-series-upgrade secret-changed secret-expired secret-remove secret-rotate relation-created relation-joined \
    relation-changed relation-departed relation-broken storage-attached storage-detaching pebble-custom-notice \
    pebble-ready pebble-check-failed pebble-check-recovered";

/// Returns a `.charm` file, which is deleted when it is dropped.
pub(super) fn pack(directory: &Path) -> Fallible<TempPath> {
    let root = directory.canonicalize()?;
    if !root.join("metadata.yaml").is_file() {
        return Err("the directory has no metadata.yaml; build the charm with `charmcraft pack`".into());
    }
    let ignore = Ignore::parse(&text_file::read(&root.join(IGNORE_FILE))?.unwrap_or_default())?;
    let (file, path) = NamedTempFile::with_suffix(".charm")?.into_parts();
    let mut packer = Packer { root: &root, ignore, zip: ZipArchiveWriter::new(BufWriter::new(file)) };
    for name in ["revision", "version"] {
        if let Some(text) = text_file::read(&root.join(name))?.filter(|_| packer.ignore.excludes(name, false)) {
            packer.add(name, FILE, text.trim().as_bytes())?;
        }
    }
    let mut pending = packer.children("")?;
    while let Some(name) = pending.pop() {
        pending.extend(packer.visit(&name).map_err(|error| format!("{name}: {error}"))?);
    }
    packer.zip.finish()?.flush()?;
    Ok(path)
}

struct Packer<'a, W> {
    root: &'a Path,
    ignore: Ignore,
    zip: ZipArchiveWriter<W>,
}

impl<W: Write> Packer<'_, W> {
    /// Returns the names in a directory, last first. `prefix` is empty or ends with a slash.
    fn children(&self, prefix: &str) -> Fallible<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(self.root.join(prefix))? {
            let name = entry?.file_name().into_string().map_err(|name| format!("the name {name:?} is not UTF-8"))?;
            names.push(format!("{prefix}{name}"));
        }
        names.sort_by(|one, other| other.cmp(one));
        Ok(names)
    }

    /// Packs one entry, and returns its children.
    fn visit(&mut self, name: &str) -> Fallible<Vec<String>> {
        let path = self.root.join(name);
        let metadata = fs::symlink_metadata(&path)?;
        if self.ignore.excludes(name, metadata.is_dir()) {
            return Ok(Vec::new());
        }
        if metadata.is_dir() {
            let prefix = format!("{name}/");
            self.zip.new_dir(prefix.as_str()).unix_permissions(DIRECTORY).create()?;
            return self.children(&prefix);
        }
        if metadata.is_symlink() {
            self.add(name, LINK, self.link_target(name)?.as_bytes())?;
        } else {
            let mode = if is_executable(&metadata) || is_hook(name) { PROGRAM } else { FILE };
            self.add(name, mode, text_file::open(&path)?)?;
        }
        Ok(Vec::new())
    }

    fn link_target(&self, name: &str) -> Fallible<String> {
        let path = self.root.join(name);
        let target = fs::read_link(&path)?;
        let depth = target.components().try_fold(name.matches('/').count(), |depth, component| match component {
            Component::Normal(_) => Some(depth + 1),
            Component::CurDir => Some(depth),
            Component::ParentDir => depth.checked_sub(1),
            Component::RootDir | Component::Prefix(_) => None,
        });
        // A link can also lead out through another link.
        if depth.is_none() || path.canonicalize().is_ok_and(|end| !end.starts_with(self.root)) {
            let target = target.display();
            return Err(format!(
                "it links to {target}; make it relative and inside the charm, or add it to {IGNORE_FILE}"
            )
            .into());
        }
        Ok(target.to_str().ok_or("its target is not UTF-8")?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn add(&mut self, name: &str, mode: u32, mut content: impl Read) -> Fallible<()> {
        let file = self.zip.new_file(name).compression_method(CompressionMethod::DEFLATE).unix_permissions(mode);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        io::copy(&mut content, &mut writer)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
        Ok(())
    }
}

fn is_hook(name: &str) -> bool {
    let hook = name.strip_prefix("hooks/").filter(|hook| !hook.contains('/'));
    name == "dispatch" || hook.is_some_and(|hook| HOOKS.split(' ').any(|kind| hook.ends_with(kind)))
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use tempfile::TempDir;

    use super::*;
    use crate::charm::zip::visit_entries;

    fn directory(names: &[&str]) -> TempDir {
        let directory = TempDir::new().unwrap();
        for name in names.iter().chain(&["metadata.yaml"]) {
            let path = directory.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, if *name == IGNORE_FILE { "\u{feff}*.pyc\r\n/venv/\r\n" } else { "7\n" }).unwrap();
        }
        directory
    }

    #[test]
    fn files_keep_their_modes_and_links_and_ignored_ones_stay_out() {
        let names =
            ["hooks/install", "hooks/lib.py", "src/a.py", "src/a.pyc", ".git/HEAD", "venv/x", "revision", IGNORE_FILE];
        let charm = directory(&names);
        fs::set_permissions(charm.path().join("src/a.py"), fs::Permissions::from_mode(0o700)).unwrap();
        symlink("../src/a.py", charm.path().join("hooks/start")).unwrap();
        symlink("/usr/bin/python3", charm.path().join("venv/python")).unwrap();

        let (packed, mut found) = (pack(charm.path()).unwrap(), Vec::new());
        visit_entries(&crate::charm::Blob::Path(packed.to_path_buf()), |entry| {
            found.push(format!("{} {:o} {}", entry.name, entry.mode, entry.text()?.trim()));
            Ok(())
        })
        .unwrap();
        let expected = [
            "revision 100644 7",
            "hooks/install 100755 7",
            "hooks/lib.py 100644 7",
            "hooks/start 120777 ../src/a.py",
            "metadata.yaml 100644 7",
            "src/a.py 100755 7",
        ];
        assert_eq!(found, expected);
        assert_eq!(fs::read(&packed).unwrap(), fs::read(pack(charm.path()).unwrap()).unwrap());
    }

    #[test]
    fn a_link_that_leads_out_is_refused() {
        for target in ["/etc/hostname", "../../missing", "up/.."] {
            let charm = directory(&["lib/a"]);
            symlink("..", charm.path().join("lib/up")).unwrap();
            symlink(target, charm.path().join("lib/out")).unwrap();
            let error = pack(charm.path()).unwrap_err().to_string();
            assert!(error.starts_with(&format!("lib/out: it links to {target}")), "{error}");
        }
    }
}
