//! The one parser of hosts, ports and URLs. Its errors never quote their input, which may contain a password.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use crate::TransportError;

/// The parts of `[scheme://]host[:port][/path]`.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Address {
    /// In lower case.
    pub scheme: String,
    /// A name or an IP address, without brackets.
    pub host: String,
    /// The scheme's default port if none was written.
    pub port: u16,
    /// The host and port as they were written, for the `Host` header.
    pub authority: String,
    /// Everything after the authority, including any query.
    pub path: String,
}

impl Address {
    /// Parses an address with any scheme. The default scheme is `https`.
    pub fn parse(text: &str) -> Result<Self, TransportError> {
        let (scheme, rest) = split_scheme(text);
        Self::from_parts(scheme.unwrap_or("https"), rest)
    }

    /// Parses an address to dial over TLS. Its path is a prefix for requests, and has no final slash.
    pub fn parse_server(text: &str) -> Result<Self, TransportError> {
        if text.contains('@') {
            return Err(has_user());
        }
        let mut address = Self::parse(text)?;
        if !matches!(address.scheme.as_str(), "wss" | "https") {
            return Err(TransportError::invalid("only TLS is supported: write `wss://`, `https://` or no scheme"));
        }
        if address.path.contains(['?', '#']) {
            return Err(malformed("an address cannot have a query"));
        }
        address.path.truncate(address.path.trim_end_matches('/').len());
        Ok(address)
    }

    /// Parses a proxy's URL, and also returns its decoded `user:password`. The default scheme is `http`.
    pub fn parse_proxy(text: &str) -> Result<(Self, Option<Vec<u8>>), TransportError> {
        let (scheme, rest) = split_scheme(text);
        // People do not escape their passwords, so only the last `@` counts.
        let (user, rest) = rest.rsplit_once('@').map_or((None, rest), |(user, rest)| (Some(user), rest));
        let address = Self::from_parts(scheme.unwrap_or("http"), rest)?;
        if !matches!(address.scheme.as_str(), "http" | "https") {
            return Err(TransportError::invalid("only `http://` and `https://` proxies are supported"));
        }
        Ok((address, user.map(|user| percent_encoding::percent_decode_str(user).collect())))
    }

    /// Parses a URL that starts with `https://` or `http://`.
    pub fn parse_url(text: &str) -> Option<Self> {
        let (scheme, rest) = split_scheme(text);
        Self::from_parts(scheme?, rest).ok().filter(|url| matches!(url.scheme.as_str(), "https" | "http"))
    }

    fn from_parts(scheme: &str, rest: &str) -> Result<Self, TransportError> {
        let scheme = scheme.to_ascii_lowercase();
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        if authority.contains('@') {
            return Err(has_user());
        }
        let (host, port) = split_host_port(authority);
        let is_host_valid = if authority.starts_with('[') {
            let without_zone = host.split('%').next().unwrap_or_default();
            without_zone.parse::<Ipv6Addr>().is_ok()
        } else {
            !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        };
        if !is_host_valid || !rest.chars().all(|c| c.is_ascii_graphic()) {
            return Err(malformed("this is not an address"));
        }
        let port = match port.map(str::parse) {
            None if matches!(scheme.as_str(), "http" | "ws") => 80,
            None => 443,
            Some(Ok(port @ 1..)) => port,
            Some(_) => return Err(malformed("the port is not a number from 1 to 65535")),
        };
        Ok(Self { scheme, host: host.to_owned(), port, authority: authority.to_owned(), path: path.to_owned() })
    }

    /// Resolves a reference, treating this URL as a directory. It never leads from `https` to `http`.
    pub fn join(&self, reference: &str) -> Option<Self> {
        let path = if reference.starts_with('/') {
            reference.to_owned()
        } else if split_scheme(reference).0.is_some() {
            return Self::parse_url(reference).filter(|url| url.scheme == "https" || self.scheme == "http");
        } else {
            format!("{}/{reference}", self.path.trim_end_matches('/'))
        };
        Some(Self { path, ..self.clone() })
    }

    /// Returns whether both have the same host and port.
    pub fn is_same_server(&self, other: &Self) -> bool {
        self.host.eq_ignore_ascii_case(&other.host) && self.port == other.port
    }

    /// Returns the whole URL. Its query may contain a token, so keep it out of errors and logs.
    pub fn to_url(&self) -> String {
        format!("{}://{}{}", self.scheme, self.authority, self.path)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Address").field(&self.authority).finish()
    }
}

fn split_scheme(text: &str) -> (Option<&str>, &str) {
    let text = text.trim();
    match text.split_once("://") {
        Some((scheme, rest)) if !scheme.contains([':', '/', '?', '#', '@']) => (Some(scheme), rest),
        _ => (None, text),
    }
}

/// Splits `host:port` or `[ipv6]:port`. A string with several colons and no brackets is all host.
pub fn split_host_port(authority: &str) -> (&str, Option<&str>) {
    if let Some(bracketed) = authority.strip_prefix('[') {
        return match (bracketed.split_once("]:"), bracketed.strip_suffix(']')) {
            (Some((host, port)), _) => (host, Some(port)),
            (None, host) => (host.unwrap_or(authority), None),
        };
    }
    match authority.split_once(':') {
        Some((host, port)) if !port.contains(':') => (host, Some(port)),
        _ => (authority, None),
    }
}

/// Returns `host:port`, with brackets around an IPv6 address.
pub fn join_host_port(host: &str, port: impl fmt::Display) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}

/// Returns whether the host is `localhost` or a loopback IP address.
pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

/// Returns the part of an address or URL that is safe to print: it has no user, password, token or query.
///
/// The input need not be valid.
pub fn redact(text: &str) -> &str {
    let (before_query, query) = text.split_at(text.find(['?', '#']).unwrap_or(text.len()));
    if query.contains('@') {
        // Either a password contains `?` or a query contains `@`, so no part is certain to be safe.
        return "<redacted>";
    }
    before_query.rsplit('@').next().unwrap_or_default()
}

fn has_user() -> TransportError {
    malformed("an address cannot contain a user or password")
}

fn malformed(why: &str) -> TransportError {
    TransportError::invalid(format!("{why}: write `host:port` or `[ipv6]:port`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_servers_address_is_parsed() {
        for (text, host, port, path) in [
            ("10.0.0.1:17070", "10.0.0.1", 17070, ""),
            (" [2001:db8::5]:17070 ", "2001:db8::5", 17070, ""),
            ("[::1]", "::1", 443, ""),
            ("jaas.example/prod/", "jaas.example", 443, "/prod"),
            ("WSS://jaas.example:8443/a/b", "jaas.example", 8443, "/a/b"),
        ] {
            let address = Address::parse_server(text).unwrap();
            assert_eq!((&*address.host, address.port, &*address.path), (host, port, path));
        }
    }

    #[test]
    fn malformed_addresses_are_refused() {
        for text in [
            "",
            ":1",
            "a:",
            "a:0",
            "a:70000",
            "::1:17070",
            "[::1",
            "[x]:1",
            "[::1]x",
            "ws://a:1",
            "u:p@a:1",
            "u:1/p@a:1",
            "a b:1",
            "a:1/x\r\ny",
            "a/b?c",
        ] {
            assert!(Address::parse_server(text).is_err(), "{text:?}");
        }
    }

    #[test]
    fn a_proxy_may_have_a_password_with_any_character() {
        for (text, port, user) in [
            ("proxy.example", 80, None),
            ("https://ann:a%40b@proxy.example/", 443, Some("ann:a@b")),
            ("ann:a://b?c@d@proxy.example:3128", 3128, Some("ann:a://b?c@d")),
        ] {
            let (proxy, found) = Address::parse_proxy(text).unwrap();
            assert_eq!((&*proxy.host, proxy.port), ("proxy.example", port));
            assert_eq!(found.as_deref(), user.map(str::as_bytes));
        }
    }

    #[test]
    fn references_resolve_against_a_directory() {
        let base = Address::parse_url("https://[::1]:17070/auth").unwrap();
        for (reference, resolved) in [
            ("discharge", Some("https://[::1]:17070/auth/discharge")),
            ("form?next=https://x", Some("https://[::1]:17070/auth/form?next=https://x")),
            ("/form", Some("https://[::1]:17070/form")),
            ("https://id.example/wait?id=a@b", Some("https://id.example/wait?id=a@b")),
            ("http://id.example/wait", None),
            ("https://user@id.example/", None),
        ] {
            assert_eq!(base.join(reference).map(|url| url.to_url()).as_deref(), resolved);
        }
    }

    #[test]
    fn redaction_keeps_no_user_password_or_query() {
        for (text, printed) in [
            ("wss://jaas.example:443/prod", "wss://jaas.example:443/prod"),
            ("https://SECRET@host", "host"),
            ("http://ann:SE@CR/ET@host:1/", "host:1/"),
            ("https://host/?token=SECRET", "https://host/"),
            ("http://ann:SE#CRET@host", "<redacted>"),
            ("https://host/?token=SE@CRET", "<redacted>"),
        ] {
            assert_eq!(redact(text), printed);
        }
    }
}
