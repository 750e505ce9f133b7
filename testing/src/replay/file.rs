//! The file: a JSON object that names its format and version, with one entry on each line.

use std::path::Path;
use std::{fs, io};

use juju_api::{Error, ErrorKind, Result};
use serde_json::{Value, json};

use super::entry::{Entry, Kind};

const FORMAT: &str = "juju-api-recording";
const VERSION: u64 = 1;
const MAX_MIB: u64 = 256;

pub(super) fn write(path: &Path, entries: &[Entry]) -> Result<()> {
    let write = || {
        let lines = entries.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join(",\n");
        let text = format!("{{\"format\":{},\"version\":{VERSION},\"entries\":[\n{lines}\n]}}\n", json!(FORMAT));
        check_size(text.len() as u64)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A failure half way must not cost the recording that was there.
        let draft = path.with_added_extension("draft");
        fs::write(&draft, text).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    write().map_err(|error| Error::new(ErrorKind::Other, error).context(format!("cannot save {}", path.display())))
}

pub(super) fn read(path: &Path) -> Result<Vec<Entry>> {
    let bytes = read_bytes(path).map_err(|error| format!("cannot be read: {error}"));
    let entries = bytes.and_then(|bytes| parse(&bytes));
    entries.map_err(|cause| Error::new(ErrorKind::InvalidConfig, cause).context(path.display()))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    check_size(metadata.len())?;
    fs::read(path)
}

fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_MIB << 20 { Err(io::Error::other(format!("it is over the limit of {MAX_MIB} MiB"))) } else { Ok(()) }
}

fn parse(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let damaged = |cause: String| format!("the recording is damaged ({cause}); restore it, or record it again");
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut file: Value = serde_json::from_slice(json).map_err(|error| damaged(format!("not UTF-8 JSON: {error}")))?;
    if file["format"] != FORMAT {
        return Err(format!("this is not a recording, since its `format` is not {FORMAT:?}"));
    }
    match file["version"].as_u64() {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(format!("this recording has version {newer}, and only {VERSION} is known; update this crate"));
        }
        _ => return Err(damaged("`version` is not a version".to_owned())),
    }
    let Value::Array(entries) = file["entries"].take() else {
        return Err(damaged("`entries` is not a list".to_owned()));
    };
    let numbered = entries.into_iter().zip(1..);
    numbered.map(|(json, n)| entry(json).map_err(|cause| damaged(format!("entry {n}: {cause}")))).collect()
}

fn entry(json: Value) -> Result<Entry, String> {
    let entry: Entry = serde_json::from_value(json).map_err(|error| error.to_string())?;
    let request = &entry.request;
    let fault = if !matches!(entry.kind, Kind::Login | Kind::Read | Kind::Write | Kind::Event) {
        "`kind` is not login, read, write or event"
    } else if request.method.is_empty()
        || request.path.is_none() && (request.facade.is_none() || request.version.is_none())
    {
        "`request` lacks its method, facade or version"
    } else if entry.reply.as_ref().is_some_and(|reply| reply.get("response").or(reply.get("error")).is_none()) {
        "`reply` has neither `response` nor `error`"
    } else if entry.http.as_ref().is_some_and(|http| !(100..600).contains(&http.status)) {
        "`http.status` is not an HTTP status"
    } else {
        return Ok(entry);
    };
    Err(fault.to_owned())
}
