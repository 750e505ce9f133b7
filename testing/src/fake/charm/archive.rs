//! Reads the declarations in a `.charm` file.

use std::io::Read;

use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use super::relation;
use crate::fake::prelude::*;
use crate::fake::yaml::{self, text_of};

const MAX_FILE_SIZE: u64 = 8 << 20;

pub(super) fn read(archive: &[u8]) -> Result<FakeCharm, String> {
    let file = |name| read_yaml(archive, name).map_err(|why| format!("{name}: {why}"));
    let metadata = file("metadata.yaml")?;
    let name = metadata["name"].as_str().ok_or("it has no metadata.yaml with a name")?;
    ApplicationTag::new(name).map_err(|error| error.to_string())?;
    let mut charm = FakeCharm::new(name);
    charm.meta = meta(&metadata).with_name(name);
    charm.revision = file("revision")?.as_u64().and_then(|revision| revision.try_into().ok());
    charm.options = entries(&file("config.yaml")?["options"], |_, it| {
        let option = CharmOption::default().with_type(it["type"].as_str().unwrap_or("string"));
        option.with_default(it["default"].clone()).with_description(text_of(&it["description"]))
    });
    charm.actions = entries(&file("actions.yaml")?, action);
    let manifest = file("manifest.yaml")?;
    let base = |it: &Value| format!("{}@{}", text_of(&it["name"]), text_of(&it["channel"])).into();
    charm.bases = manifest["bases"].as_array().into_iter().flatten().map(base).collect();
    Ok(charm)
}

/// Null if the file is missing.
fn read_yaml(archive: &[u8], name: &str) -> Result<Value, Box<dyn std::error::Error>> {
    let archive = ZipArchive::from_slice(archive)?;
    let mut headers = archive.entries();
    while let Some(header) = headers.next_entry()? {
        if !header.file_path().try_normalize().is_ok_and(|path| AsRef::<str>::as_ref(&path) == name) {
            continue;
        }
        let entry = archive.get_entry(header.wayfinder())?;
        let packed = entry.data();
        let unpacked: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return Err("unknown kind of compression".into()),
        };
        let mut bytes = Vec::new();
        if entry.verifying_reader(unpacked).take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_SIZE {
            return Err(format!("it is over the limit of {} MiB", MAX_FILE_SIZE >> 20).into());
        }
        return Ok(yaml::parse(str::from_utf8(&bytes)?)?);
    }
    Ok(Value::Null)
}

fn entries<T>(section: &Value, read: impl Fn(&str, &Value) -> T) -> Map<T> {
    map(section.as_object().into_iter().flatten().map(|(name, entry)| (name.as_str(), read(name, entry))))
}

fn meta(metadata: &Value) -> CharmMeta {
    let endpoints = |section: &str, role| {
        entries(&metadata[section], |name, it| {
            // The short form is the interface alone.
            relation(name, role, it.as_str().or(it["interface"].as_str()).unwrap_or_default())
                .with_scope(it["scope"].as_str().unwrap_or("global"))
                .with_limit(it["limit"].as_i64().unwrap_or_default())
                .with_optional(it["optional"] == true)
        })
    };
    let resource = |name: &str, it: &Value| {
        CharmResourceMeta::default()
            .with_name(name)
            .with_type(it["type"].as_str().unwrap_or("file"))
            .with_path(text_of(&it["filename"]))
            .with_description(text_of(&it["description"]))
    };
    let container = |_: &str, it: &Value| CharmContainer::default().with_resource(text_of(&it["resource"]));
    CharmMeta::default()
        .with_summary(text_of(&metadata["summary"]))
        .with_description(text_of(&metadata["description"]))
        .with_subordinate(metadata["subordinate"] == true)
        .with_provides(endpoints("provides", "provider"))
        .with_requires(endpoints("requires", "requirer"))
        .with_peers(endpoints("peers", "peer"))
        .with_extra_bindings(entries(&metadata["extra-bindings"], |name, _| Text::from(name)))
        .with_resources(entries(&metadata["resources"], resource))
        .with_storage(entries(&metadata["storage"], storage))
        .with_containers(entries(&metadata["containers"], container))
}

fn storage(name: &str, declared: &Value) -> CharmStorage {
    let range = text_of(&declared["multiple"]["range"]);
    let (least, most) = match range.split_once(['-', '+']) {
        Some((least, most)) => (least.parse().unwrap_or(1), most.parse().unwrap_or(-1)),
        None => range.parse().map_or((1, 1), |count| (count, count)),
    };
    let storage = CharmStorage::default().with_name(name).with_type(text_of(&declared["type"]));
    storage.with_location(text_of(&declared["location"])).with_count_min(least).with_count_max(most)
}

/// Juju turns an action's declaration into a JSON schema.
fn action(name: &str, declared: &Value) -> CharmActionSpec {
    let mut schema = entries(declared, |_, value| value.clone());
    let properties = schema.remove("params").unwrap_or_else(|| json!({}));
    schema.extend([("type", json!("object")), ("title", json!(name)), ("properties", properties)]);
    CharmActionSpec::default().with_description(text_of(&declared["description"])).with_params(schema)
}
