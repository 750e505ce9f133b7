//! Reaching an address directly, or through an HTTP proxy's `CONNECT`.

use std::net::IpAddr;

use super::{Io, Trust, http, tcp};
use crate::address::{Address, is_loopback, redact, split_host_port};
use crate::{Proxy, TransportError};

pub(super) async fn open(proxy: &Proxy, address: &Address) -> Result<Box<dyn Io>, TransportError> {
    let url = match proxy {
        Proxy::Http(url) => Some(url.clone()),
        Proxy::FromEnvironment => from_environment(address, |name| std::env::var(name).ok()),
        Proxy::Direct | Proxy::Kubernetes(_) => None,
    };
    let Some(url) = url else {
        return tcp::connect(address).await;
    };
    let opened = Box::pin(open_through(&url, address)).await;
    opened.map_err(|error| error.context(format_args!("proxy {}", redact(&url))))
}

async fn open_through(url: &str, destination: &Address) -> Result<Box<dyn Io>, TransportError> {
    let (proxy, user) = Address::parse_proxy(url)?;
    let mut stream = tcp::connect(&proxy).await?;
    if proxy.scheme == "https" {
        stream = Trust::system().await?.handshake(stream, &proxy.host).await?;
    }
    http::connect(&mut stream, destination, user.as_deref()).await?;
    Ok(stream)
}

/// Returns the proxy for an address, by the rules of Juju's CLI, which are not those of Go or curl.
fn from_environment(address: &Address, variable: impl Fn(&str) -> Option<String>) -> Option<String> {
    let setting = |name: &str| {
        let values = [variable(name), variable(&name.to_ascii_uppercase())];
        values.into_iter().flatten().find(|value| !value.trim().is_empty())
    };
    let url = setting("https_proxy").filter(|_| address.scheme != "http").or_else(|| setting("http_proxy"))?;
    let host = address.host.to_ascii_lowercase();
    let exemptions = setting("no_proxy").unwrap_or_default().to_ascii_lowercase();
    let is_exempt = exemptions == "*" || exemptions.split(',').any(|entry| exempts(entry.trim(), &host));
    (!is_loopback(&host) && !is_exempt).then_some(url)
}

fn exempts(entry: &str, host: &str) -> bool {
    let ip = host.parse::<IpAddr>().ok();
    if let Some((network, bits)) = entry.split_once('/') {
        return match (ip, network.parse(), bits.parse()) {
            (Some(ip), Ok(network), Ok(bits)) => in_network(ip, network, bits),
            _ => false,
        };
    }
    let (name, _port) = split_host_port(entry);
    let name = name.strip_prefix('.').unwrap_or(name);
    match ip {
        Some(ip) => name.parse() == Ok(ip),
        None => !name.is_empty() && (host == name || host.ends_with(&format!(".{name}"))),
    }
}

fn in_network(ip: IpAddr, network: IpAddr, bits: u32) -> bool {
    match (ip, network) {
        (IpAddr::V4(a), IpAddr::V4(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros() >= bits,
        (IpAddr::V6(a), IpAddr::V6(b)) => (a.to_bits() ^ b.to_bits()).leading_zeros() >= bits,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_variable_that_is_set_names_the_proxy() {
        let names = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];
        for (index, first) in names.into_iter().enumerate() {
            let variable = |name: &str| Some(if names[index..].contains(&name) { name.into() } else { String::new() });
            let proxy_for = |address| from_environment(&Address::parse(address).unwrap(), variable).unwrap();
            assert_eq!(proxy_for("juju.example:17070"), first);
            assert_eq!(proxy_for("http://id.example"), names[index.max(2)]);
        }
    }

    #[test]
    fn no_proxy_is_read_as_the_cli_reads_it() {
        for (no_proxy, address, proxied) in [
            ("", "192.0.2.1:17070", true),
            ("", "127.0.0.9:17070", false),
            ("", "[::1]:17070", false),
            ("", "LocalHost:17070", false),
            ("*", "a.example:1", false),
            ("x, 192.0.2.0/24", "192.0.2.200:1", false),
            ("192.0.2.0/25", "192.0.2.200:1", true),
            ("2001:db8::/32", "[2001:db8::5]:1", false),
            ("2001:db8::5", "[2001:db8:0::5]:1", false),
            ("2.1", "192.0.2.1:1", true),
            ("Juju.Example", "a.juju.example:1", false),
            ("juju.example", "notjuju.example:1", true),
            (".juju.example", "juju.example:1", false),
            (".juju.example", "a.juju.example:1", false),
            ("*.juju.example", "a.juju.example:1", true),
            ("juju.example:443", "juju.example", false),
            ("juju.example:443", "juju.example:17070", false),
            ("192.0.2.1:443", "192.0.2.1:17070", false),
        ] {
            let variable = |name: &str| match name {
                "https_proxy" => Some("proxy.example:3128".to_owned()),
                "no_proxy" => Some(no_proxy.to_owned()),
                "NO_PROXY" if !no_proxy.is_empty() => Some("*".to_owned()),
                _ => None,
            };
            let found = from_environment(&Address::parse(address).unwrap(), variable);
            assert_eq!(found.is_some(), proxied, "{address} with no_proxy={no_proxy}");
        }
    }
}
