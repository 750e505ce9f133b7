//! Things that take minutes to make, kept outside the checkout and shared between runs.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use anyhow::{Context, Result};

/// How long a program stays after its last use, once a newer one has been built.
const KEEP_UNUSED: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug)]
pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_cache = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
        let root = variable("JUJU_INTEROP_CACHE")
            .or_else(|| Some(user_cache()?.join("juju-api")))
            .context("there is no home directory to cache the servers in; set JUJU_INTEROP_CACHE")?;
        Ok(Self { root: path::absolute(root)? })
    }

    pub fn directory(&self, name: &str) -> Result<PathBuf> {
        let path = self.root.join(name);
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(path)
    }

    /// A directory that `install` fills, unless it has done so to the end before.
    pub fn installation(&self, name: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let _lock = self.lock(name)?;
        let path = self.root.join(name);
        let finished = path.join(".finished");
        if !finished.exists() {
            if path.exists() {
                fs::remove_dir_all(&path)?;
            }
            install(&path)?;
            File::create(finished)?;
        }
        Ok(path)
    }

    /// A program that `build` writes, unless it was built from the same `sources` before.
    pub fn program(&self, name: &str, sources: &[PathBuf], build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let builds = self.directory(name)?;
        let path = builds.join(fingerprint(sources)?);
        if !path.exists() {
            let _lock = self.lock(name)?;
            if !path.exists() {
                remove_unused(&builds)?;
                let draft = builds.join("draft");
                build(&draft)?;
                fs::rename(draft, &path)?;
            }
        }
        File::open(&path)?.set_modified(SystemTime::now())?;
        Ok(path)
    }

    fn lock(&self, name: &str) -> Result<File> {
        let file = File::create(self.directory("locks")?.join(name))?;
        if file.try_lock().is_err() {
            eprintln!("waiting for another run that is preparing {name}");
            file.lock()?;
        }
        Ok(file)
    }
}

/// Changes whenever one of these files or folders does.
pub fn fingerprint(sources: &[PathBuf]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for source in sources {
        hash_tree(source, &mut hasher).with_context(|| format!("cannot read {}", source.display()))?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Hashes names and contents but not places, so that checkouts share their builds.
fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.file_name().hash(hasher);
    if !path.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| hash_tree(child, hasher))
}

fn remove_unused(builds: &Path) -> io::Result<()> {
    for entry in fs::read_dir(builds)? {
        let entry = entry?;
        if entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > KEEP_UNUSED) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_built_once_for_each_source_and_a_failed_build_is_not_kept() -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let cache = Cache { root: scratch.path().to_owned() };
        let source = cache.directory("source")?;
        let sources = [source.clone()];
        let build = |text: &'static str| cache.program("tool", &sources, |path| Ok(fs::write(path, text)?));

        fs::write(source.join("main.go"), "one")?;
        assert!(cache.program("tool", &sources, |_| anyhow::bail!("broken")).is_err());
        assert_eq!(fs::read_to_string(build("first")?)?, "first");
        assert_eq!(fs::read_to_string(build("second")?)?, "first");
        fs::write(source.join("main.go"), "two")?;
        assert_eq!(fs::read_to_string(build("third")?)?, "third");
        Ok(())
    }
}
