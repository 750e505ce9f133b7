//! One controller's entry in `controllers.yaml`.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;

use super::StoreError;
use super::account::Account;
use super::file::Entry;
use crate::connection::Config;
use crate::transport::PortForward;
use crate::transport::address::Address;

const PORT_FORWARD: &str = "kubernetes-port-forward";

pub(super) fn read(directory: &Path, name: &str, entry: &Entry<'_>) -> Result<(Config, Account), StoreError> {
    let ca_cert = entry.get("ca-cert")?.text()?;
    let public_hostname = entry.get("public-hostname")?.text()?;
    let mut addresses = addresses(&entry.get("api-endpoints")?)?;
    let account = Account {
        directory: directory.to_owned(),
        controller: name.to_owned(),
        uses_oidc: entry.get("oidc-login")?.flag()?,
        cookie_hosts: [public_hostname, entry.get("uuid")?.text()?].into_iter().flatten().map(str::to_owned).collect(),
        dialled_hosts: addresses.iter().filter_map(|text| Some(Address::parse(text).ok()?.host)).collect(),
    };
    // Only a certificate that is checked under a fixed name still matches when an IP is dialled.
    if ca_cert.is_some() {
        add_cached_ips(&mut addresses, &entry.get("dns-cache")?)?;
    }

    let mut config = Config::new(addresses)
        .ca_cert(ca_cert.unwrap_or_default())
        .public_hostname(public_hostname.unwrap_or_default());
    let proxy = entry.get("proxy-config")?;
    if proxy.is_present() {
        config = config.proxy(port_forward(&proxy)?);
    }
    let fresh = account.clone();
    Ok((config.credentials_with(move || fresh.clone().credentials()), account))
}

pub(super) fn addresses(entry: &Entry<'_>) -> Result<Vec<String>, StoreError> {
    let items = entry.items()?;
    if items.is_empty() {
        return Err(entry.error("there is no address; is the controller still being bootstrapped?"));
    }
    items.iter().map(|item| Ok(item.required_text()?.trim().to_owned())).collect()
}

/// The CLI remembers what each name resolved to, so that it still works when the name no longer resolves.
fn add_cached_ips(addresses: &mut Vec<String>, cache: &Entry<'_>) -> Result<(), StoreError> {
    for address in addresses.clone() {
        let Some(Address { host, port, .. }) = Address::parse(&address).ok().filter(|parsed| parsed.path.is_empty())
        else {
            continue;
        };
        for item in cache.get(&host)?.items()? {
            let ip = item.text()?.and_then(|ip| ip.parse::<IpAddr>().ok());
            let cached = ip.map(|ip| SocketAddr::new(ip, port).to_string());
            if let Some(cached) = cached.filter(|cached| !addresses.contains(cached)) {
                addresses.push(cached);
            }
        }
    }
    Ok(())
}

fn port_forward(proxy: &Entry<'_>) -> Result<PortForward, StoreError> {
    let kind = proxy.get("type")?;
    if kind.required_text()? != PORT_FORWARD {
        return Err(kind.error(format!("this type of proxy is not supported; only {PORT_FORWARD} is")));
    }
    let config = proxy.get("config")?;
    let text = |key| config.get(key)?.required_text();
    let port = config.get("remote-port")?;
    let port = port.required_text()?.parse().map_err(|_| port.error("this must be a port number"))?;
    Ok(PortForward::new(text("api-host")?, text("namespace")?, text("service")?, port)
        .with_ca_cert(config.get("ca-cert")?.text()?.unwrap_or_default())
        .with_token(text("service-account-token")?))
}
