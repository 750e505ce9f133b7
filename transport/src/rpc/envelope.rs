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
    leading_request_id(message).or_else(|| later_request_id(message))
}

/// Returns the id of a reply that starts with it, as Juju's replies do. The rest may be missing or invalid.
pub(super) fn leading_request_id(message: &[u8]) -> Option<u64> {
    number(message.strip_prefix(br#"{"request-id":"#)?)
}

/// Follows only strings and brackets: the caller's task checks the rest, and serde_json's parser would cost a page 10 KB.
fn later_request_id(message: &[u8]) -> Option<u64> {
    let (mut bytes, mut depth) = (message.trim_ascii_start().strip_prefix(b"{")?.iter(), 0_usize);
    loop {
        match bytes.next()? {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.checked_sub(1)?,
            b'"' => {
                let after_key = bytes.as_slice().strip_prefix(b"request-id\"").filter(|_| depth == 0);
                if let Some(value) = after_key.and_then(|rest| rest.trim_ascii_start().strip_prefix(b":")) {
                    return number(value);
                }
                while *bytes.find(|byte| matches!(byte, b'"' | b'\\'))? == b'\\' {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
}

/// Reads a whole number that is the value of a key.
fn number(text: &[u8]) -> Option<u64> {
    let text = text.trim_ascii_start();
    let (digits, rest) = text.split_at(text.iter().position(|byte| !byte.is_ascii_digit()).filter(|count| *count > 0)?);
    let id = digits.iter().try_fold(0_u64, |id, digit| id.checked_mul(10)?.checked_add(u64::from(digit - b'0')));
    id.filter(|_| matches!(rest.trim_ascii_start().first(), Some(b',' | b'}')))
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
            (r#"{"error":"a \"request-id\":3,{ \\","b":"request-id","request-id":12}"#, Some(12)),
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
