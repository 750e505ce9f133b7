//! Small schemas for tests, in Juju's format.

use serde_json::{Map, Value, json};

use super::Schema;

/// One facade version. A method is `Name(Params) Result`, and a definition `Name: key type, other? type`, where `?`
/// marks what Go omits when it is empty. A type is `[item]`, `{value}`, `any`, `time`, a JSON type or a definition.
pub fn facade(name: &str, version: u32, methods: &[&str], definitions: &[&str]) -> Value {
    let common = ["Error: message string", "Entity: tag string", "Entities: entities [Entity]"];
    let results = ["ErrorResult: error? Error", "ErrorResults: results [ErrorResult]"];
    let definitions: Map<_, _> = common.iter().chain(&results).chain(definitions).map(|it| definition(it)).collect();
    let methods: Map<_, _> = methods.iter().map(|it| method(it)).collect();
    let schema = json!({ "type": "object", "properties": methods, "definitions": definitions });
    json!({ "Name": name, "Version": version, "AvailableTo": ["model-user"], "Schema": schema })
}

/// With an empty release, the schema has none.
pub fn schema(release: &str, facades: &[Value]) -> Schema {
    Schema::from_json("sample.json", release.parse().ok(), &json!(facades)).unwrap()
}

fn method(line: &str) -> (String, Value) {
    let (name, rest) = line.split_once('(').unwrap();
    let (params, result) = rest.split_once(')').unwrap();
    let parts = [("Params", params), ("Result", result.trim())].into_iter().filter(|(_, name)| !name.is_empty());
    let parts: Map<_, _> = parts.map(|(part, name)| (part.to_owned(), ty(name))).collect();
    (name.to_owned(), json!({ "type": "object", "properties": parts }))
}

fn definition(line: &str) -> (String, Value) {
    let (name, fields) = line.split_once(':').unwrap();
    let fields: Vec<_> = fields.split(',').filter_map(|field| field.trim().split_once(' ')).collect();
    let required: Vec<_> = fields.iter().map(|(key, _)| *key).filter(|key| !key.ends_with('?')).collect();
    let properties: Map<_, _> = fields.iter().map(|(key, name)| (key.replace('?', ""), ty(name))).collect();
    (name.to_owned(), json!({ "type": "object", "properties": properties, "required": required }))
}

fn ty(name: &str) -> Value {
    let inner = || ty(&name[1..name.len() - 1]);
    match name {
        "string" | "boolean" | "integer" | "number" => json!({ "type": name }),
        "time" => json!({ "type": "string", "format": "date-time" }),
        "any" => json!({ "type": "object", "additionalProperties": true }),
        _ if name.starts_with('[') => json!({ "type": "array", "items": inner() }),
        _ if name.starts_with('{') => json!({ "type": "object", "patternProperties": { ".*": inner() } }),
        _ => json!({ "$ref": format!("#/definitions/{name}") }),
    }
}
