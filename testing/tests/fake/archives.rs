//! What the fake makes of a `.charm` file.

use std::io::Write;

use juju_api::types::ErrorCode;
use juju_api::{Deploy, Refresh};
use juju_api_testing::{FakeCharm, Release};
use rawzip::ZipArchiveWriter;
use serde_json::json;

use crate::Scene;

/// The charm `app`, stored without compression.
fn archive(metadata: &str, config: &str) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, content) in [("metadata.yaml", format!("name: app\n{metadata}").as_str()), ("config.yaml", config)] {
        let (mut entry, settings) = archive.new_file(name).start().unwrap();
        let mut writer = settings.wrap(&mut entry);
        writer.write_all(content.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn yaml_that_would_exhaust_the_test_is_refused() {
    let nested = |inner: &str| format!("{}{inner}{}", "[".repeat(40), "]".repeat(40));
    let doubling: String = (0..40).map(|level| format!("a{0}: &a{0} [*a{level}, *a{level}]\n", level + 1)).collect();
    for (config, words) in [
        (format!("{}a{}", "{".repeat(40), ": 1}".repeat(40)), "expected string scalar at line 1"),
        (format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a, ".repeat(1000)), "expands to over 64 MiB"),
        (format!("a0: &a0 x\n{doubling}"), "expands to over 64 MiB"),
        (format!("a: &a {}\nb: {}", nested("x"), nested("*a")), "deeper than 64"),
        (format!("#{}\noptions: {{}}", " ".repeat(8 << 20)), "over the limit of 8 MiB"),
        ("options: {<<: 1}".to_owned(), "merge"),
    ] {
        let error = FakeCharm::from_archive(&archive("", &config)).unwrap_err().to_string();
        assert!(error.contains("config.yaml") && error.contains(words), "{words}: {error}");
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let mut bytes = archive("summary: intact", "");
    let at = bytes.windows(6).position(|window| window == b"intact").unwrap();
    bytes[at] = b'I';
    let error = FakeCharm::from_archive(&bytes).unwrap_err().to_string();
    assert!(error.contains("metadata.yaml") && error.contains("checksum"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn merge_keys_fill_in_what_a_map_lacks() {
    let config = "
options:
  port: &port {type: int, default: 80}
  spare: &spare {default: 81, <<: *port}
  admin: {<<: [*spare, *port]}
  '<<': {default: quoted}
";
    let scene = Scene::new(Release::Juju3_6).await;
    scene.fake.publish(FakeCharm::from_archive(&archive("", config)).unwrap()).unwrap();
    let options = scene.model.deploy("app").await.unwrap().config().await.unwrap();
    let found = ["port", "spare", "admin", "<<"].map(|name| json!([options[name].r#type, options[name].value]));
    assert_eq!(json!(found), json!([["int", 80], ["int", 81], ["int", 81], ["string", "quoted"]]));
}

#[tokio::test(start_paused = true)]
async fn storage_that_would_exhaust_the_test_is_refused() {
    let scene = Scene::new(Release::Juju3_6).await;
    let publish = |store: &str, range: &str| {
        let metadata = format!("storage: {{{store}: {{type: block, multiple: {{range: '{range}'}}}}}}");
        scene.fake.publish(FakeCharm::from_archive(&archive(&metadata, "")).unwrap()).unwrap();
    };
    publish("data", "1000");
    let app = scene.model.deploy("app").await.unwrap();
    let mut errors = vec![
        app.add_units(1000).await.unwrap_err(),
        scene.model.deploy(Deploy::new("app").name("many").units(1000)).await.unwrap_err(),
    ];
    publish("more", "4000000000");
    errors.push(app.refresh(Refresh::new()).await.unwrap_err());
    errors.push(scene.model.deploy(Deploy::new("app").name("one")).await.unwrap_err());
    for error in errors {
        assert!(error.code() == Some(&ErrorCode::NotImplemented) && error.to_string().contains("storage"), "{error}");
    }
    assert_eq!(scene.units().await.len(), 1);
}
