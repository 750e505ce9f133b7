//! Reaching an address directly, or through an HTTP proxy's `CONNECT`.

use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use tokio::io::{AsyncWriteExt, BufReader};

use super::address::split_port;
use super::{Address, Io, Trust, http1, invalid, tcp, unreachable};
use crate::proxy::without_user;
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
    Box::pin(through(&url, address)).await.map_err(|error| {
        let message = format!("proxy {}: {error}", without_user(&url));
        TransportError::new(error.kind(), message).never_sent()
    })
}

async fn through(url: &str, address: &Address) -> Result<Box<dyn Io>, TransportError> {
    let (scheme, rest) = url.trim().split_once("://").unwrap_or(("http", url.trim()));
    let mut stream: Box<dyn Io> = match scheme {
        "http" => tcp::connect(&Address::parse_bare(without_user(rest), 80)?).await?,
        "https" => {
            let proxy = Address::parse_bare(without_user(rest), 443)?;
            let trust = Trust::system().await?;
            trust.handshake(tcp::connect(&proxy).await?, &proxy.host).await?
        }
        _ => {
            return Err(invalid("only `http://` and `https://` proxies are supported"));
        }
    };

    let destination = address.host_port();
    let mut head = format!("CONNECT {destination} HTTP/1.1\r\nHost: {destination}\r\n");
    if let Some((user, _)) = rest.rsplit_once('@') {
        let user: Vec<u8> = percent_encoding::percent_decode_str(user).collect();
        head += &format!("Proxy-Authorization: Basic {}\r\n", BASE64_STANDARD.encode(user));
    }
    head += "\r\n";
    let cut = |error| unreachable(format!("it did not open a tunnel: {error}"));
    stream.write_all(head.as_bytes()).await.map_err(cut)?;
    stream.flush().await.map_err(cut)?;
    // The client speaks first in TLS, so nothing follows the head for this buffer to swallow.
    let response = http1::read_response_head(&mut BufReader::new(&mut stream)).await;
    match response.map_err(cut)?.status {
        200..300 => Ok(stream),
        407 => Err(invalid("it wants a valid user and password in its URL (HTTP 407)")),
        status => Err(unreachable(format!("it refused the tunnel (HTTP {status})"))),
    }
}

/// The proxy for an address, by the rules that Juju's own CLI follows.
fn from_environment(address: &Address, variable: impl Fn(&str) -> Option<String>) -> Option<String> {
    let first = |names: [&str; 2]| names.into_iter().filter_map(&variable).find(|value| !value.trim().is_empty());
    let url = first(["HTTPS_PROXY", "https_proxy"])?;
    let host = address.host.to_ascii_lowercase();
    let is_loopback = host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    let exemptions = first(["NO_PROXY", "no_proxy"]).unwrap_or_default().to_ascii_lowercase();
    let is_exempt = exemptions.split(',').any(|entry| exempts(entry.trim(), &host, address.port));
    (!is_loopback && !is_exempt).then_some(url)
}

fn exempts(entry: &str, host: &str, port: u16) -> bool {
    let ip = host.parse::<IpAddr>().ok();
    if let Some((network, bits)) = entry.split_once('/') {
        return match (ip, network.parse(), bits.parse()) {
            (Some(ip), Ok(network), Ok(bits)) => in_network(ip, network, bits),
            _ => false,
        };
    }
    let (name, only_port) = split_port(entry);
    if name.is_empty() || only_port.is_some_and(|only| only.parse() != Ok(port)) {
        return false;
    }
    match (name, ip) {
        ("*", _) => true,
        (_, Some(ip)) => name.parse() == Ok(ip),
        _ if name.starts_with(['.', '*']) => host.ends_with(name.trim_start_matches('*')),
        _ => host == name || host.ends_with(&format!(".{name}")),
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
    fn no_proxy_is_read_as_go_reads_it() {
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
            (".juju.example", "juju.example:1", true),
            ("*.juju.example", "a.juju.example:1", false),
            ("juju.example:443", "juju.example", false),
            ("juju.example:443", "juju.example:17070", true),
        ] {
            let variable = |name: &str| match name {
                "https_proxy" => Some("proxy.example:3128".to_owned()),
                "NO_PROXY" => Some(no_proxy.to_owned()),
                _ => None,
            };
            let found = from_environment(&Address::parse(address).unwrap(), variable);
            assert_eq!(found.is_some(), proxied, "{address} with NO_PROXY={no_proxy}");
        }
    }
}
