//! Deep, long and swelling input, each test in a process with little memory.

use std::fmt::Display;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::facades::{AllWatcher, Client, ModelManager};
use juju_api::tags::Tag;
use juju_api::types::{Base, Channel, Constraints, OfferUrl, Placement, StorageDirective, Timestamp, Version};
use juju_api::{Cookie, Credentials, ErrorKind, RawCall, Store};
use juju_api_testing::Replay;
use juju_api_testing::server::{Answer, Fault};

use crate::script::{Desk, Stage, note, refusal};
use crate::support::{assert_error, is_child, rerun_within};

const MEMORY_MIB: u32 = 768;
const MILLION: usize = 1_000_000;

fn deep() -> [String; 2] {
    ["[".repeat(MILLION) + &"]".repeat(MILLION), r#"{"a":"#.repeat(MILLION) + "0" + &"}".repeat(MILLION)]
}

#[tokio::test]
async fn deep_replies_are_refused() {
    if !is_child() {
        return rerun_within(MEMORY_MIB).await;
    }
    let stage = Stage::in_memory(1);
    let (connection, desk) = stage.connect().await;
    for nest in deep() {
        let answer = Fault::Answer(Answer::response(format!(r#"{{"unknown":{nest}}}"#)));
        (0..2).for_each(|_| stage.server.fail_next(Desk::LOOK, answer.clone()));
        let errors = [
            desk.look(&note(1)).await.unwrap_err(),
            connection.call(RawCall::new("Desk", "Look")).await.unwrap_err(),
            AllWatcher::NEXT.decode_response(&format!(r#"{{"deltas":[["unit","change",{nest}]]}}"#)).unwrap_err(),
        ];
        errors.iter().for_each(|error| assert_error(error, ErrorKind::BadReply, &["128 levels"]));
    }
}

#[tokio::test]
async fn replies_that_would_swell_are_refused() {
    if !is_child() {
        return rerun_within(MEMORY_MIB).await;
    }
    let many = |item: &str| format!("{item},").repeat(2 * MILLION) + item;
    let errors = [
        Client::FULL_STATUS.decode_response(&format!(r#"{{"machines":{{{}}}}}"#, many(r#""":{}"#))).unwrap_err(),
        ModelManager::MODEL_INFO.decode_response(&format!(r#"{{"results":[{}]}}"#, many("{}"))).unwrap_err(),
        AllWatcher::NEXT.decode_response(&format!(r#"{{"deltas":[[{}]]}}"#, many(r#"{"":0}"#))).unwrap_err(),
    ];
    errors.iter().for_each(|error| assert_error(error, ErrorKind::BadReply, &["in memory"]));
}

#[tokio::test]
async fn long_names_are_refused_in_few_words() {
    fn refused<T: FromStr<Err: Display>>(start: &str, piece: &str) {
        let Err(error) = format!("{start}{} \u{0}=:/", piece.repeat(MILLION / piece.len())).parse::<T>() else {
            panic!("{start}{piece}... was taken for a {}", std::any::type_name::<T>());
        };
        assert!(error.to_string().len() < 2000, "{start}{piece}");
    }
    if !is_child() {
        return rerun_within(MEMORY_MIB).await;
    }
    for kind in ["machine-0", "unit-a", "volume-0", "relation-a.b", "user-a", "cloudcred-a_b_c"] {
        ["-lxd-0", "-a", "_", "%5f", "9"].into_iter().for_each(|piece| refused::<Tag>(kind, piece));
    }
    for piece in ["a", "9", "/", ":", ",", ".", "tags=a "] {
        refused::<Constraints>("mem=", piece);
        refused::<Constraints>("", piece);
        refused::<Base>("ubuntu@", piece);
        refused::<Channel>("a/b/c/", piece);
        refused::<OfferUrl>("admin/", piece);
        refused::<Placement>("lxd:", piece);
        refused::<StorageDirective>("1G,", piece);
        refused::<Timestamp>("2026-", piece);
        refused::<Version>("3.", piece);
    }
}

#[tokio::test]
async fn deep_and_huge_files_are_refused() {
    if !is_child() {
        return rerun_within(MEMORY_MIB).await;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controllers.yaml");
    let check = || {
        let errors = [Replay::open(&path).unwrap_err(), Store::at(folder.path()).current_model().unwrap_err()];
        errors.iter().for_each(|error| assert_error(error, ErrorKind::InvalidConfig, &["controllers.yaml"]));
    };
    for nest in deep() {
        std::fs::write(&path, nest).unwrap();
        check();
    }
    std::fs::File::create(&path).unwrap().set_len(4 << 30).unwrap();
    check();
}

#[tokio::test]
async fn a_deep_macaroon_is_not_sent() {
    if !is_child() {
        return rerun_within(MEMORY_MIB).await;
    }
    let stage = Stage::in_memory(1);
    stage.script.on_call(|_| Some(Answer::error("unauthorized access", "who are you")));
    let cookies = deep().map(|nest| Cookie::new("macaroon-deep", BASE64_STANDARD.encode(nest)));
    assert!(refusal(stage.config().credentials(Credentials::macaroons("admin", cookies))).await.is_unauthorized());
    assert_eq!(stage.script.calls("Login")[0].params.get("macaroons"), None);
}
