//! Imports into the project's own declarations.

use std::path::Path;

use juju_api_facades::__private::Declared;
use serde_json::{Value, json};

use super::{Project, greenhouse};
use crate::conform::check::check;
use crate::conform::compiled::Reflection;
use crate::import::import_into;
use crate::schema::Files;
use crate::schema::sample::{facade, schema};
use crate::served::Served;
use crate::source::{self, CATALOG, Source};
use crate::table::{self, PAGE};

/// The few of our files that these tests meet, since reading them all many times is slow.
fn ours() -> Project {
    let needed = ["catalog.rs", "strings_watcher.rs", "topics/charms.rs", "agent_topics/network.rs"];
    let mut texts = source::read(crate::workspace()).unwrap();
    texts.retain(|file, _| file.starts_with("src") || needed.iter().any(|name| file.ends_with(name)));
    Project { texts, served: Served::default(), decisions: String::new(), unresolved: Vec::new() }
}

/// Keywords, taken names, types that hold themselves, a shared type, and every form of reply.
fn greenhouses() -> [Value; 2] {
    let methods = [
        "Pin(Entity) ErrorResult",
        "Move(Plant) Result",
        "GetSoilPH(Entities) Readings",
        "LastWatered() time",
        "WatchBeds(Entities) StringsWatchResults",
        "Check() Verdict",
    ];
    let greenhouse = |version, more: &str| {
        let plant = format!("Plant: type string, self string, a-b integer, a_b integer, graft? Plant, base Base{more}");
        let definitions = [
            plant.as_str(),
            "Base: name string, channel string",
            "Result: Cloud? {[any]}, label NameTag, error? Error",
            "NameTag: text string, machine-tag string",
            "Readings: Results [Reading]",
            "Reading: value number, Error Error",
            "StringsWatchResults: results [StringsWatchResult]",
            "StringsWatchResult: watcher-id string, changes? [string], error? Error",
            "Verdict: error string",
        ];
        facade("Greenhouse", version, &methods, &definitions)
    };
    [greenhouse(1, ""), greenhouse(2, ", password? string, max-wait? integer")]
}

/// greenhouse.rs is both the text to expect and a module of this test, so what is written is known to compile.
#[test]
fn a_facade_never_seen_before_compiles_and_conforms() {
    let [first, second] = greenhouses();
    let project = ours().import("9.0.0", &[first]).import("9.1.0", std::slice::from_ref(&second));
    let written = &project.texts[Path::new("facades/src/client/greenhouse.rs")];
    let from_macro = |text: &str| text[text.find("facade! {").unwrap()..].to_owned();
    assert!(from_macro(written) == from_macro(include_str!("greenhouse.rs")), "{written}");
    assert!(project.texts[Path::new(CATALOG)].contains(",\n        Greenhouse,\n"));

    let mut compiled = Reflection::default();
    greenhouse::Greenhouse::visit(&mut compiled);
    let report = check(&compiled.api, &Served::default(), &[schema("9.1.0", &[second])]);
    assert_eq!(report.to_string(), "6 of 6 methods conform");
}

#[test]
fn a_new_watcher_is_a_stream_and_a_taken_name_is_avoided() {
    let start = ["BellWatchResult: watcher-id string, rings integer, error? Error"];
    let facades = [
        facade("BellWatcher", 1, &["Next() BellWatchResult", "Stop()"], &start),
        facade("Close", 1, &["Watch() BellWatchResult"], &start),
    ];
    let project = ours().import("9.0.0", &facades);
    let text = |name: &str| &project.texts[&Path::new("facades/src/client").join(name)];
    assert!(text("bell_watcher.rs").contains("pub watcher BellWatcher: model;"));
    assert!(text("bell_watcher.rs").contains("fn next() -> rings: i64;"));
    assert!(text("close_facade.rs").contains("#[wire = \"Close\"]\n    pub CloseFacade: model;"));
    assert!(text("close_facade.rs").contains("watch fn watch() -> BellWatcher;"));
    project.assert_asks("Close: new in facades/src/client/close_facade.rs");
}

#[test]
fn a_type_that_a_client_comes_to_use_leaves_the_agent_feature() {
    let route = ["NetworkRoute: destination-cidr string, gateway-ip string, metric integer"];
    let project = ours().import("9.0.0", &[facade("Routes", 1, &["Add(NetworkRoute)"], &route)]);
    let home = &Source::parse(&project.texts).unwrap().types["NetworkRoute"].file;
    assert_eq!(home, Path::new("facades/src/client/routes.rs"));
}

#[test]
fn a_bad_file_is_named_and_nothing_is_written() {
    let root = tempfile::tempdir().unwrap();
    let project = Project::shop("\n    v1 { fn close(); }\n");
    for (path, text) in &project.texts {
        std::fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(root.path().join(path), text).unwrap();
    }
    std::fs::create_dir(root.path().join("docs")).unwrap();
    let paths = ["good-3.1.2.json", "bad.json"].map(|name| root.path().join(name));
    std::fs::write(&paths[0], json!([facade("Shop", 2, &[], &[])]).to_string()).unwrap();
    for (content, why) in [("[{", "bad.json: not JSON"), ("[]", "bad.json: not a Juju schema")] {
        std::fs::write(&paths[1], content).unwrap();
        let error = import_into(root.path(), &Files { paths: paths.to_vec(), release: None }).unwrap_err();
        assert!(format!("{error:#}").contains(why), "{error:#}");
        assert_eq!(source::read(root.path()).unwrap(), project.texts);
    }
    import_into(root.path(), &Files { paths: paths[..1].to_vec(), release: None }).unwrap();
    assert!(std::fs::read_to_string(root.path().join(PAGE)).unwrap().contains("| Shop | model | 1 | 1–2 | 2 |"));
}

#[test]
fn the_table_in_the_manual_is_current() {
    let (texts, served) = (source::read(crate::workspace()).unwrap(), table::read(crate::workspace()).unwrap());
    let page = std::fs::read_to_string(crate::workspace().join(PAGE)).unwrap();
    assert!(page == table::render(&served, &Source::parse(&texts).unwrap()), "run `cargo xtask table`");
}
