use std::time::Duration;

use juju_api_facades::facade;
use juju_api_facades::tags::CloudTag;
use juju_api_facades::types::*;
use serde_json::{from_value, json, to_value};

facade! {
    struct Sample {
        at: Option<Timestamp>, wait: Option<Duration>, lease: Seconds, blob: Bytes, version: Version,
        tools: Option<BinaryVersion>, status: Status, clouds: Map<i64, CloudTag>, key: Secret<Text>, proof: Option<Macaroon>,
    }
}

#[test]
fn special_types_keep_their_wire_forms() {
    let wire = json!({
        "at": "2024-03-01T09:30:00.123456789Z", "wait": 60_000_000_000_u64, "lease": 30, "blob": "AQID",
        "version": "4.0-beta7.1", "tools": "3.4-rc1-ubuntu-amd64", "status": "brand new", "clouds": {"cloud-aws": 1},
        "key": "hunter2", "proof": {"s64": "hunter2"},
    });
    let sample: Sample = from_value(wire.clone()).unwrap();
    assert_eq!(sample.wait, Some(Duration::from_secs(60)));
    assert_eq!(*sample.blob, [1, 2, 3]);
    assert_eq!(sample.status, "brand new");
    assert_eq!(sample.clouds[&CloudTag::new("aws").unwrap()], 1);
    assert!(!format!("{sample:?}").contains("hunter2"));
    assert_eq!(to_value(sample).unwrap(), wire);
}

#[test]
fn times_read_offsets_and_year_one_is_none() {
    let at = |text: &str| from_value::<Sample>(json!({ "at": text })).unwrap().at;
    assert_eq!(at("0001-01-01T00:00:00Z"), None);
    assert_eq!(at("2024-03-01T09:30:00+13:00").unwrap().to_string(), "2024-02-29T20:30:00Z");
}

#[test]
fn versions_order_as_juju_orders_them() {
    let ascending = ["2.9.42", "2.9.42.1", "2.10.0", "4.0-beta7", "4.0-beta10", "4.0-rc1", "4.0.0"];
    let versions = ascending.map(|text| text.parse::<Version>().unwrap());
    assert!(versions.is_sorted_by(|one, next| one < next));
    assert_eq!(versions.map(|version| version.to_string()), ascending);
    for wrong in ["", "3.6", "3.6.", "3.6.+1", "3.6-1", "3.6-beta", "3.6.1.2.3", "v3.6.1"] {
        assert!(wrong.parse::<Version>().is_err(), "{wrong}");
    }
}

#[test]
fn a_map_is_sorted_however_it_was_filled() {
    let mut map: Map<i64> = [("b", 1), ("a", 2), ("b", 3)].into();
    assert_eq!(map.insert("ab", 4), None);
    assert_eq!(map.remove("a"), Some(2));
    assert_eq!(map, juju_api_facades::__private::from_json(r#"{"b":0,"ab":4,"b":3}"#).unwrap());
    assert_eq!(map.keys().collect::<Vec<_>>(), ["ab", "b"]);
}

#[test]
fn an_unknown_or_unreadable_delta_is_kept_and_spares_its_batch() {
    let wire = json!([
        ["secret", "change", {"model-uuid": "m", "id": 1}],
        ["unit", "change", {"name": 7}],
        "nonsense",
        ["unit", "remove", {"name": "db/0"}],
    ]);
    let deltas: Vec<Delta> = from_value(wire.clone()).unwrap();
    assert!(matches!(&deltas[0].entity, DeltaEntity::Untyped { problem: None, .. }));
    assert_eq!(deltas[0].entity.model_uuid(), "m");
    let DeltaEntity::Untyped { problem: Some(problem), .. } = &deltas[1].entity else { panic!("{deltas:?}") };
    assert_eq!(problem, "at `[2].name`: expected a string, found a number");
    assert_eq!(to_value(&deltas[..2]).unwrap(), json!([wire[0], wire[1]]));
    assert_eq!(deltas[3], Delta::remove(UnitDelta::default().with_name("db/0")));
}

#[test]
fn keys_are_found_in_any_order_and_spelling() {
    let expected = UnitStatus::default().with_machine("1").with_charm("").with_address("a").with_public_address("b");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut entries = [("machine", "1"), ("charm", ""), ("address", "a"), ("public-address", "b"), ("charms", "x")];
        rng.shuffle(&mut entries);
        let entries = entries.map(|(key, value)| match rng.u8(..6) {
            0 => format!(r#" "{key}" : "{value}""#),
            1 => format!(r#""{}":"{value}""#, key.to_uppercase()),
            2 => format!(r#""{}":"{value}""#, key.replace('a', r"\u0061")),
            _ => format!(r#""{key}":"{value}""#),
        });
        let json = format!("{{{}}}", entries.join(","));
        assert_eq!(juju_api_facades::__private::from_json::<UnitStatus>(&json).unwrap(), expected, "{json}");
    }
}

/// The expected keys are those of the Go structs in JIMM's `params` package. No JIMM has confirmed them.
#[test]
fn jimms_requests_and_replies_have_the_keys_of_its_source() {
    use juju_api_facades::facades::Jimm;
    use juju_api_facades::types::{AddCloudArgs, JimmAddCloud, JimmRelation};

    let cloud =
        JimmAddCloud::default().with_cloud(AddCloudArgs::default().with_name("aws")).with_controller_name("one");
    assert_eq!(Jimm::ADD_CLOUD_TO_CONTROLLER.encode_params(&cloud), r#"{"controller-name":"one","name":"aws"}"#);
    let relation =
        JimmRelation::default().with_object("user-ann").with_relation("member").with_target_object("group-ops");
    assert_eq!(
        Jimm::CHECK_RELATION.encode_params(&relation),
        r#"{"tuple":{"object":"user-ann","relation":"member","target_object":"group-ops"}}"#
    );
    // JIMM really does put its list of groups under `name`.
    let groups = Jimm::LIST_GROUPS.decode_response(r#"{"name":[{"name":"ops","created_at":"2024-10-24T09:00:00Z"}]}"#);
    assert!(matches!(&groups.unwrap()[..], [group] if group.name == "ops" && group.created_at.is_some()));
}
