use std::net::Ipv6Addr;

use super::invalid;
use crate::TransportError;

/// `[wss://]host[:port][/prefix]`, taken apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Address {
    /// A name or an IP address, without brackets.
    pub host: String,
    pub port: u16,
    /// The host and port as they were written, for the `Host` header.
    pub authority: String,
    /// Empty, or a path with no final slash.
    pub prefix: String,
}

impl Address {
    pub fn parse(text: &str) -> Result<Self, TransportError> {
        let text = text.trim();
        match text.split_once("://") {
            None => Self::parse_bare(text, 443),
            Some(("wss" | "https", rest)) => Self::parse_bare(rest, 443),
            Some(_) => Err(invalid("only TLS is spoken: write `wss://`, `https://` or no scheme")),
        }
    }

    pub fn parse_bare(text: &str, default_port: u16) -> Result<Self, TransportError> {
        let malformed = |why| invalid(format!("{why}: write `host:port` or `[ipv6]:port`"));
        if text.contains('@') {
            return Err(malformed("an address cannot hold a user or password"));
        }
        let (authority, prefix) = text.split_at(text.find('/').unwrap_or(text.len()));
        let (host, port) = split_port(authority);
        let is_name = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
        let valid_host = if authority.starts_with('[') {
            let unzoned = host.split('%').next().unwrap_or_default();
            unzoned.parse::<Ipv6Addr>().is_ok()
        } else {
            !host.is_empty() && host.chars().all(is_name)
        };
        if !valid_host || !text.chars().all(|c| c.is_ascii_graphic() && !"?#".contains(c)) {
            return Err(malformed("this is not an address"));
        }
        let port = match port.map(str::parse) {
            None => default_port,
            Some(Ok(port @ 1..)) => port,
            Some(_) => return Err(malformed("the port is not a number from 1 to 65535")),
        };
        Ok(Self {
            host: host.to_owned(),
            port,
            authority: authority.to_owned(),
            prefix: prefix.trim_end_matches('/').to_owned(),
        })
    }

    /// The host with its port, even a default one.
    pub fn host_port(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

/// Splits `host:port` or `[v6]:port`. Text with more colons and no brackets is all host.
pub(super) fn split_port(authority: &str) -> (&str, Option<&str>) {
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

/// A public host name is sometimes stored with its port.
pub(super) fn host_of(authority: &str) -> &str {
    split_port(authority).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_understood() {
        for (text, host, port, prefix) in [
            ("10.0.0.1:17070", "10.0.0.1", 17070, ""),
            (" [2001:db8::5]:17070 ", "2001:db8::5", 17070, ""),
            ("[::1]", "::1", 443, ""),
            ("jaas.example/prod/", "jaas.example", 443, "/prod"),
            ("wss://jaas.example:8443/a/b", "jaas.example", 8443, "/a/b"),
        ] {
            let address = Address::parse(text).unwrap();
            assert_eq!((&*address.host, address.port, &*address.prefix), (host, port, prefix));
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
            "a b:1",
            "a:1/x\r\ny",
            "a/b?c",
        ] {
            assert!(Address::parse(text).is_err(), "{text:?}");
        }
    }
}
