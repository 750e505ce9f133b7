//! Hides the credentials in URLs.

use std::borrow::Cow;

use super::REDACTED;

/// Replaces the `user:password` or `token` part of every URL in `text`.
pub(crate) fn hide_userinfo(text: &str) -> Cow<'_, str> {
    if !text.contains('@') {
        return text.into();
    }
    let mut hidden = String::new();
    for (index, part) in text.split("://").enumerate() {
        match userinfo_end(part) {
            _ if index == 0 => hidden.push_str(part),
            Some(end) => hidden.extend(["://", REDACTED, &part[end..]]),
            None => hidden.extend(["://", part]),
        }
    }
    if hidden == text { text.into() } else { hidden.into() }
}

/// Returns the position of the `@` that ends the credentials, given what follows a URL's scheme.
fn userinfo_end(rest: &str) -> Option<usize> {
    let url = rest.split(|each: char| each.is_whitespace() || each == '"').next()?;
    let authority = url.split(['/', '?', '#']).next()?;
    // People write passwords that hold a slash without escaping it. Such a password is no port number.
    let has_open_password = !authority.contains(['@', '['])
        && authority.split_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err());
    if has_open_password { url.rfind('@') } else { authority.rfind('@') }
}

#[test]
fn only_credentials_are_hidden() {
    for (text, expected) in [
        ("https://TOKEN@host/x", "https://REDACTED@host/x"),
        (r#"get "http://ann:p@ss@host:80": refused"#, r#"get "http://REDACTED@host:80": refused"#),
        ("http://ann:p/s#s@host,https://t@b", "http://REDACTED@host,https://REDACTED@b"),
        ("https://host:443/db@sha256:1 for ann@external", "https://host:443/db@sha256:1 for ann@external"),
        ("https://[::1]:1/ubuntu@24.04", "https://[::1]:1/ubuntu@24.04"),
    ] {
        assert_eq!(hide_userinfo(text), expected);
    }
}
