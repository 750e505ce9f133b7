use std::collections::HashMap;

use serde_json::value::RawValue;

use crate::Request;

/// Writes a request up to its parameters. The caller appends those, if any, and a closing brace.
pub(super) fn write_head(out: &mut Vec<u8>, id: u64, request: &Request<'_>) {
    out.extend_from_slice(br#"{"request-id":"#);
    write_number(out, id);
    out.extend_from_slice(br#","type":"#);
    write_name(out, request.facade);
    out.extend_from_slice(br#","version":"#);
    write_number(out, request.version.into());
    if let Some(object) = request.id {
        out.extend_from_slice(br#","id":"#);
        write_name(out, object);
    }
    out.extend_from_slice(br#","request":"#);
    write_name(out, request.method);
    if request.params.is_some() {
        out.extend_from_slice(br#","params":"#);
    }
}

fn write_number(out: &mut Vec<u8>, number: u64) {
    // Writing into a vector cannot fail.
    let _ = serde_json::to_writer(out, &number);
}

fn write_name(out: &mut Vec<u8>, name: &str) {
    if name.bytes().all(|byte| byte >= b'0' && byte != b'\\') {
        out.push(b'"');
        out.extend_from_slice(name.as_bytes());
        out.push(b'"');
    } else {
        let _ = serde_json::to_writer(out, name);
    }
}

/// Returns the id of a reply, wherever it is in the object.
pub(super) fn request_id(message: &[u8]) -> Option<u64> {
    leading_request_id(message).or_else(|| {
        let fields: HashMap<String, &RawValue> = serde_json::from_slice(message).ok()?;
        fields.get("request-id")?.get().parse().ok()
    })
}

/// Returns the id of a reply that starts with it, as Juju's replies do. The rest may be missing or invalid.
pub(super) fn leading_request_id(message: &[u8]) -> Option<u64> {
    let rest = message.strip_prefix(br#"{"request-id":"#)?.trim_ascii_start();
    let mut id = 0_u64;
    for (digits, byte) in rest.iter().enumerate() {
        match byte {
            b'0'..=b'9' => id = id.checked_mul(10)?.checked_add(u64::from(byte - b'0'))?,
            b',' | b'}' if digits > 0 => return Some(id),
            _ => break,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_read_only_when_it_is_certain() {
        for (message, id) in [
            (r#"{"request-id":12,"response":{}}"#, Some(12)),
            (r#"{"request-id": 12,"response":{"cut"#, Some(12)),
            (r#" {"response":{"request-id":3}, "request-id" : 12 }"#, Some(12)),
            (r#"{"request-id":12"#, None),
            (r#"{"request-id":12.5}"#, None),
            (r#"{"request-id":,"#, None),
            (r#"{"request-id":99999999999999999999,"#, None),
            (r#"{"response":{"request-id":3}}"#, None),
            ("<html>", None),
        ] {
            assert_eq!(request_id(message.as_bytes()), id, "{message}");
        }
    }

    #[test]
    fn names_are_escaped() {
        let mut request = Request::new("A\"", 2, "B\n");
        request.id = Some("\\");
        let mut out = Vec::new();
        write_head(&mut out, 7, &request);
        assert_eq!(out, br#"{"request-id":7,"type":"A\"","version":2,"id":"\\","request":"B\n""#);
    }
}
