//! Small charms, packed as `charmcraft` would pack them.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use tempfile::NamedTempFile;

const MANIFEST: &str = "
bases:
- {name: ubuntu, channel: '22.04', architectures: [amd64, arm64]}
- {name: ubuntu, channel: '20.04', architectures: [amd64, arm64]}
";

const CONFIG: &str = "
options:
  greeting: {type: string, default: hello, description: What to say.}
  port: {type: int, default: 80, description: Where to listen.}
  debug: {type: boolean, default: false, description: Whether to say more.}
  ratio: {type: float, description: How much.}
";

const ACTIONS: &str = "
backup:
  description: Copies the data.
  params:
    to: {type: string}
";

/// A charm with the options `greeting`, `port`, `debug` and `ratio`, and the action `backup` with a parameter `to`.
#[derive(Clone)]
pub struct TestCharm {
    files: BTreeMap<String, String>,
}

impl TestCharm {
    pub fn new(name: &str) -> Self {
        Self { files: BTreeMap::new() }
            .file("metadata.yaml", &format!("name: {name}\nsummary: A test.\ndescription: It does nothing.\n"))
            .file("manifest.yaml", MANIFEST)
            .file("config.yaml", CONFIG)
            .file("actions.yaml", ACTIONS)
            .file("dispatch", "#!/bin/sh\n")
    }

    /// `db`, which provides the endpoint `sql`.
    pub fn db() -> Self {
        Self::new("db").metadata("provides: {sql: {interface: pgsql}}")
    }

    /// `web`, which requires the endpoint `backend` of `db`.
    pub fn web() -> Self {
        Self::new("web").metadata("requires: {backend: {interface: pgsql}}")
    }

    /// `logger`, a subordinate to anything, by the endpoint `host`.
    pub fn logger() -> Self {
        Self::new("logger").metadata("subordinate: true\nrequires: {host: {interface: juju-info, scope: container}}")
    }

    /// Adds lines to `metadata.yaml`.
    pub fn metadata(self, lines: &str) -> Self {
        let metadata = format!("{}{lines}\n", self.files["metadata.yaml"]);
        self.file("metadata.yaml", &metadata)
    }

    /// Adds a file, or replaces one.
    pub fn file(mut self, name: &str, content: &str) -> Self {
        self.files.insert(name.to_owned(), content.to_owned());
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.files.remove(name);
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    pub fn text(&self, name: &str) -> &str {
        &self.files[name]
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        for (name, content) in &self.files {
            let file = archive.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, config) = file.unix_permissions(0o100755).start().unwrap();
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::default()));
            writer.write_all(content.as_bytes()).unwrap();
            let (encoder, descriptor) = writer.finish().unwrap();
            encoder.finish().unwrap();
            entry.finish(descriptor).unwrap();
        }
        archive.finish().unwrap()
    }

    /// Writes its files into a directory.
    pub fn write_to(&self, directory: &std::path::Path) {
        for (name, content) in &self.files {
            let path = directory.join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, content).unwrap();
        }
    }

    /// Writes a `.charm` file, which lasts as long as the result.
    pub fn pack(&self) -> NamedTempFile {
        file_of(&self.bytes())
    }
}

/// Writes a file, which lasts as long as the result.
pub fn file_of(content: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(content).unwrap();
    file
}
