//! The file's format.

use juju_api::Connection;
use juju_api_testing::{Recorder, Replay};

use crate::recording::everything;
use crate::support::*;

/// Users keep their recordings, so this file must never change, and must always replay.
const VERSION_1: &str = include_str!("version-1.json");

#[tokio::test]
async fn version_1_replays_however_an_editor_saves_it() {
    let json: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    for text in [
        VERSION_1.to_owned(),
        format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n")),
        format!("{json:#}"),
        VERSION_1.replace("\"socket\"", "\"note\":[1],\"socket\""),
    ] {
        let replay = Replay::open(Recording::holding(text).path()).unwrap();
        everything(Connection::connect(replay.config()).await.unwrap()).await.unwrap();
        replay.verify().unwrap();
    }
}

#[test]
fn a_damaged_file_is_named_with_the_place_and_the_cause() {
    for (old, new, phrase) in [
        ("\n]}", "", "not UTF-8 JSON: EOF"),
        ("\"socket\":1,", "\n<<<<<<< HEAD\n", "at line 3"),
        ("juju-api-recording", "har", "not a recording"),
        ("\"version\":1", "\"version\":2", "version 2, and only 1 is known; update"),
        ("\"version\":1", "\"version\":\"1\"", "`version` is not a version"),
        ("\"entries\"", "\"calls\"", "`entries` is not a list"),
        ("\"login\"", "\"logon\"", "entry 1: `kind`"),
        ("\"socket\":1", "\"socket\":\"one\"", "entry 1: "),
        ("\"method\"", "\"verb\"", "entry 1: `request` lacks"),
        ("\"response\"", "\"answer\"", "entry 1: `reply` has neither"),
        ("\"status\":200", "\"status\":0", "`http.status`"),
    ] {
        assert_says(Replay::open(Recording::holding(VERSION_1.replacen(old, new, 1)).path()), &["shop.json: ", phrase]);
    }
    for whole in ["", "[]", "7"] {
        assert_says(Replay::open(Recording::holding(whole).path()), &["shop.json: ", "recording"]);
    }
}

#[test]
fn a_path_that_cannot_be_used_is_named() {
    let recording = Recording::holding("");
    let path = recording.path();
    assert_says(Replay::open(path.with_file_name("gone.json")), &["gone.json: cannot be read"]);
    assert_says(Replay::open(path.parent().unwrap()), &["not a regular file"]);
    assert_says(Recorder::new().save(path.join("inside.json")), &["cannot save", "inside.json"]);

    std::fs::File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_says(Replay::open(&path), &["limit of 256 MiB"]);
}
