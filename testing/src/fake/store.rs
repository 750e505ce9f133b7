//! Writes the client store by which other tools find the fake.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::prelude::*;
use super::topics::users::{ADMIN, ADMIN_PASSWORD};
use super::yaml;
use crate::server::Server;

const NAME: &str = "fake";
const FILES: [&str; 3] = ["controllers.yaml", "accounts.yaml", "models.yaml"];
/// Holds the UUID of the controller that was written. A comment would not survive the CLI's rewriting.
const MARKER: &str = "fake-juju.uuid";

pub(super) fn write(directory: &Path, state: &State, server: &Server) -> io::Result<()> {
    if server.is_in_memory() {
        let message = "no store can point to a fake controller in memory: make it with `start`, not `in_memory`";
        return Err(io::Error::new(ErrorKind::InvalidInput, message));
    }
    check_ours(directory)?;
    fs::create_dir_all(directory).map_err(|error| naming(directory, &error))?;
    let home = state.model(&state.controller_model).map_err(io::Error::other)?;
    let controller = json!({
        "uuid": state.tag.id(),
        "api-endpoints": server.addresses(),
        "ca-cert": server.ca_cert(),
        "cloud": home.cloud.id(),
        "region": home.region,
        "type": home.provider,
        "agent-version": state.settings.release.version(),
    });
    let account = json!({"user": ADMIN, "password": ADMIN_PASSWORD, "last-known-access": "superuser"});
    let full_name = |model: &Model| format!("{}/{}", model.owner.id(), model.name);
    let entry = |model: &Model| (full_name(model), json!({"uuid": model.tag.id(), "type": model.kind()}));
    let models = json!({
        "models": state.models.values().map(entry).collect::<Value>(),
        "current-model": state.models.values().next_back().map(full_name),
    });
    let contents = [
        json!({"controllers": {NAME: controller}, "current-controller": NAME}),
        json!({"controllers": {NAME: account}}),
        json!({"controllers": {NAME: models}}),
    ];
    write_private(&directory.join(MARKER), state.tag.id())?;
    add_cookie_jar(&directory.join("cookies"))?;
    FILES.iter().zip(&contents).try_for_each(|(file, it)| write_private(&directory.join(file), &yaml::write(it)))
}

/// python-libjuju does not connect without one.
fn add_cookie_jar(jars: &Path) -> io::Result<()> {
    fs::create_dir_all(jars).map_err(|error| naming(jars, &error))?;
    let jar = jars.join(format!("{NAME}.json"));
    if jar.exists() { Ok(()) } else { write_private(&jar, "[]") }
}

fn check_ours(directory: &Path) -> io::Result<()> {
    let marker = read(&directory.join(MARKER))?;
    for file in FILES {
        let path = directory.join(file);
        let Some(text) = read(&path)? else { continue };
        let is_ours = |(uuid, content): (&String, Value)| {
            let controllers = &content["controllers"];
            let only_ours = controllers.as_object().is_none_or(|all| all.keys().all(|name| name == NAME));
            only_ours && (file != FILES[0] || controllers[NAME]["uuid"].as_str().is_none_or(|found| found == uuid))
        };
        if !marker.as_ref().zip(yaml::parse(&text).ok()).is_some_and(is_ours) {
            let path = path.display();
            let message = format!("{path} holds what the fake controller did not write: choose an empty directory");
            return Err(io::Error::new(ErrorKind::AlreadyExists, message));
        }
    }
    Ok(())
}

fn read(path: &Path) -> io::Result<Option<String>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(naming(path, &error)),
    }
}

fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| naming(path, &error))
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
