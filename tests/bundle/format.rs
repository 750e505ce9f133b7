//! Reading, merging and writing.

use std::fs;

use juju_api::bundle::Bundle;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::operations::support::TestCharm;

const BASE: &str = "
name: shop
series: jammy
variables: {port: &port 8080}
machines: {0: {constraints: mem=2G}, '1': }
applications:
  db: {charm: 'ch:db', channel: 8.0, num_units: 2, to: [0, '1'], options: {port: *port, debug: yes}, storage: {data: 1G}}
  web: {charm: web, scale: 1, to: 'lxd:0', expose: true, annotations: {x: 1}}
saas: {far: {url: admin/data.far}}
relations: [[web, 'db:sql'], [web, far]]
";

fn documents(bundle: &Bundle) -> Vec<Value> {
    serde_saphyr::iter_from_str(&bundle.to_yaml()).map(Result::unwrap).collect()
}

#[test]
fn an_overlay_merges_and_removes_as_in_juju() {
    let options = json!({"port": 8080, "debug": true});
    for (overlay, path, expected) in [
        ("applications: {db: {options: {port: 1}}}", "/applications/db/options", json!({"port": 1, "debug": true})),
        ("applications: {db: {options: {port: }}}", "/applications/db/options", json!({"debug": true})),
        ("applications: {db: {options: }}", "/applications/db/options", Value::Null),
        ("applications: {db: {options: {}}}", "/applications/db/options", options.clone()),
        ("applications: {db: {}}", "/applications/db/options", options),
        ("applications: {db: {scale: 3}}", "/applications/db/num_units", json!(3)),
        ("applications: {db: {storage: {logs: 2G}}}", "/applications/db/storage", json!({"data": "1G", "logs": "2G"})),
        ("applications: {web: {to: [new]}}", "/applications/web/to", json!(["new"])),
        ("applications: {web: }", "/relations", json!([])),
        (
            "applications: {web: }\n---\napplications: {web: {charm: other}}",
            "/applications/web",
            json!({"charm": "other"}),
        ),
        ("saas: {far: }", "/relations", json!([["web", "db:sql"]])),
        ("relations: [[db, far]]", "/relations/2", json!(["db", "far"])),
        ("machines: {}\napplications: {db: {to: []}, web: {to: []}}", "/machines", json!({})),
        ("machines:", "/machines/0/constraints", json!("mem=2G")),
        ("series: noble", "/series", json!("noble")),
        ("# nothing\n---\n", "/series", json!("jammy")),
    ] {
        let separate = BASE.parse::<Bundle>().unwrap().overlay_text(overlay).expect(overlay);
        assert_eq!(documents(&separate)[0].pointer(path), Some(&expected), "{overlay}");
        assert_eq!(format!("{BASE}---\n{overlay}").parse::<Bundle>().unwrap().to_yaml(), separate.to_yaml());
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let strings =
        ["", "yes", "No", "1.10", "0755", "null", "~", "a: b", "- a", "#", " é\t\"'\\\r\n\u{7f}\u{85}\u{2028}", "*x"];
    let options: serde_json::Map<_, _> =
        strings.iter().enumerate().map(|(n, it)| (format!("o{n}"), json!(it))).collect();
    let overlay = json!({"applications": {"web": {
        "options": options, "expose": false, "constraints": "image-id=x",
        "offers": {"site": {"endpoints": ["http"], "acl": {"ann": "consume"}}},
        "exposed-endpoints": {"http": {"expose-to-cidrs": ["10.0.0.0/8"]}},
    }}});
    let overlay = overlay.to_string().replace('\u{7f}', "\\x7f").replace('\u{85}', "\\N");
    let bundle = BASE.parse::<Bundle>().unwrap().overlay_text(&overlay).unwrap();
    assert_eq!(bundle.to_yaml().parse::<Bundle>().unwrap().to_yaml(), bundle.to_yaml());

    let [first, second] = &documents(&bundle)[..] else { panic!("{}", bundle.to_yaml()) };
    assert_eq!(first["applications"]["web"]["options"], json!(options));
    assert!(bundle.to_yaml().contains("channel: 8.0\n"));
    // Juju takes these only from an overlay.
    for key in ["offers", "exposed-endpoints", "constraints"] {
        assert!(first["applications"]["web"][key].is_null() && !second["applications"]["web"][key].is_null(), "{key}");
    }
}

#[test]
fn paths_are_relative_to_the_file_that_has_them() {
    let directory = TempDir::new().unwrap();
    let write = |name: &str, content: &[u8]| {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, content)).unwrap();
        path
    };
    write("bundle.yaml", b"applications: {db: {charm: ./missing, options: {a: 'include-file://a.txt'}}}");
    write("a.txt", "\u{feff}line\n".as_bytes());
    write("more/b.bin", &[0, 255]);
    let (charm, theme) = (write("more/db.charm", b""), write("theme.zip", b""));
    let overlay = "applications: {db: {charm: ./db.charm, options: {b: 'include-base64://b.bin'}, resources: {t: theme.zip, i: x/y}}}";
    let overlay = write("more/overlay.yaml", overlay.as_bytes());

    assert!(Bundle::read(directory.path()).unwrap_err().to_string().contains("cannot read the charm"));
    let bundle = Bundle::read_with_overlays(directory.path(), [overlay]).unwrap();
    let expected =
        json!({"charm": charm, "options": {"a": "line\n", "b": "AP8="}, "resources": {"t": theme, "i": "x/y"}});
    assert_eq!(documents(&bundle)[0]["applications"]["db"], expected);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let (directory, clean) = (TempDir::new().unwrap(), BASE.parse::<Bundle>().unwrap().to_yaml());
    let windows = format!("\u{feff}{}", BASE.replace('\n', "\r\n"));
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("%YAML 1.1\n---{BASE}...\n").into_bytes(),
        BASE.replace("applications:", "services:").into_bytes(),
        TestCharm::new("any").file("bundle.yaml", BASE).bytes(),
    ] {
        let path = directory.path().join("saved");
        fs::write(&path, bytes).unwrap();
        assert_eq!(Bundle::read(path).unwrap().to_yaml(), clean);
    }
    assert_eq!(windows.parse::<Bundle>().unwrap().to_yaml(), clean);
}

#[test]
fn a_key_that_juju_ignores_is_at_most_a_warning() {
    let text =
        "docs: x\nx-mine: 1\nbase: ubuntu@24.04\napplications:\n  db:\n    charm: db\n    _repo: x\n    flavour: y\n";
    let lines: Vec<_> = text.parse::<Bundle>().unwrap().warnings().iter().map(|warning| warning.line).collect();
    assert_eq!(lines, [Some(3), Some(8)]);
}
