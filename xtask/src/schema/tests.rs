use serde_json::json;

use super::sample::{facade, schema};
use super::*;

fn fields(facade: &Facade, name: &str) -> Vec<String> {
    facade.structs[name].iter().map(|field| format!("{}: {}", field.key, field.ty)).collect()
}

fn refusal(json: &Value) -> String {
    format!("{:#}", Schema::from_json("sample.json", None, json).unwrap_err())
}

#[test]
fn a_schema_is_corrected_to_what_the_wire_carries() {
    let definitions = [
        "Number: Major integer",
        "Address: value string",
        "Node: Address Address, version Number, fingerprint [integer], ids [integer], max-wait integer, \
         unit-tag string, password string, life string",
    ];
    let schema = schema("3.6", &[facade("Nodes", 1, &["Get() Node"], &definitions)]);
    let expected = [
        "version: Version",
        "fingerprint: Bytes",
        "ids: Vec<i64>",
        "max-wait: Duration",
        "unit-tag: UnitTag",
        "password: Secret<Text>",
        "life: Life",
        "value: Text",
    ];
    assert_eq!(fields(&schema.facades[0], "Node"), expected);
}

#[test]
fn the_format_of_2018_keeps_pointers_widths_and_embedding() {
    let named = |name: &str| json!({ "Name": name });
    let types = json!({
        "time#Duration": { "Name": "time#Duration", "Kind": "int64" },
        "juju/params#Inner": { "Name": "juju/params#Inner", "Kind": "struct", "Fields": [
            { "Name": "Data", "Type": { "Kind": "slice", "Elem": named("uint8") }, "Tag": "json:\"data\"" },
        ]},
        "juju/params#Args": { "Name": "juju/params#Args", "Kind": "struct", "Fields": [
            { "Name": "Inner", "Type": named("juju/params#Inner"), "Anonymous": true },
            { "Name": "Size", "Type": { "Kind": "ptr", "Elem": named("uint64") }, "Tag": "json:\"size,omitempty\"" },
            { "Name": "Wait", "Type": named("time#Duration") },
            { "Name": "Skipped", "Type": named("string"), "Tag": "json:\"-\"" },
        ]},
    });
    let methods = json!([{ "Name": "Put", "Param": named("juju/params#Args") }]);
    let file =
        json!({ "TypeInfo": { "Types": types }, "Facades": [{ "Name": "Old", "Version": 1, "Methods": methods }] });
    let schema = Schema::from_json("old.json", None, &file).unwrap();
    assert_eq!(fields(&schema.facades[0], "Args"), ["size: Option<u64>", "Wait: Duration", "data: Bytes"]);
}

#[test]
fn what_is_not_a_schema_is_refused() {
    for json in [json!(7), json!({}), json!([]), json!([{ "Version": 1 }]), json!([{ "Name": "../x", "Version": 1 }])] {
        assert!(refusal(&json).starts_with("not a Juju schema"), "{json}");
    }
    let twice = facade("Shop", 1, &[], &[]);
    assert_eq!(refusal(&json!([twice, twice])), "Shop v1 is listed twice");
}

#[test]
fn an_unknown_construct_is_refused_with_its_place() {
    let cases = [
        (json!({ "oneOf": [] }), "unknown construct `oneOf`"),
        (json!({ "type": "string", "enum": ["a"] }), "unknown construct `enum`"),
        (json!({ "type": ["string", "null"] }), r#"unknown type ["string","null"]"#),
        (json!({ "type": "string", "format": "uri" }), r#"unknown format "uri""#),
        (json!({ "type": "array" }), "`items` is missing"),
        (json!({ "$ref": "#/definitions/Gone" }), "`#/definitions/Gone` is not defined"),
    ];
    for (node, why) in cases {
        let mut shop = facade("Shop", 2, &["Buy(Order)"], &["Order: item string"]);
        shop["Schema"]["definitions"]["Order"]["properties"]["item"] = node;
        assert_eq!(refusal(&json!([shop])), format!("Shop v2: definition `Order`: property `item`: {why}"));
    }
    let endless = facade("Shop", 2, &[], &["Order: Order Order"]);
    assert_eq!(refusal(&json!([endless])), "Shop v2: definition `Order` embeds itself");
}
