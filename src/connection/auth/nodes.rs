//! Which of a controller's addresses to dial, and in what order.

use std::net::IpAddr;

use juju_api_transport::Target;

use super::url::{authority_of, host_of};
use crate::types::HostPort;

/// Bounds what a login may add, and so the time that a dial can take.
const MAX_LEARNT: usize = 64;

pub(super) fn preferring(target: &Target, first: &str) -> Target {
    let mut target = target.clone();
    target.addresses.sort_by_key(|address| address != first);
    target
}

/// Takes in the nodes that a login listed, for failover, and forgets those that have left.
pub(super) fn learn(target: &mut Target, configured: &Target, reached: &str, servers: &[Vec<HostPort>]) {
    let is_local = is_loopback(host_of(&authority_of(reached)));
    let listed: Vec<_> = usable_addresses(servers, is_local).take(MAX_LEARNT).collect();
    // A front end known only by its own name lists nodes that its certificate does not cover.
    if listed.is_empty() || (target.ca_cert.is_none() && target.public_hostname.is_none()) {
        return;
    }
    let addresses = &mut target.addresses;
    addresses.retain(|known| known != reached && (listed.contains(known) || configured.addresses.contains(known)));
    for address in listed {
        if address != reached && !addresses.contains(&address) {
            addresses.push(address);
        }
    }
    addresses.push(reached.to_owned());
}

/// A redirect's destination. Addresses on its own machine serve only if it has no others.
pub(super) fn destination(servers: &[Vec<HostPort>]) -> Option<Vec<String>> {
    let mut addresses: Vec<_> = usable_addresses(servers, false).collect();
    if addresses.is_empty() {
        addresses.extend(servers.iter().flatten().map(address_of));
    }
    addresses.truncate(MAX_LEARNT);
    (!addresses.is_empty()).then_some(addresses)
}

/// Leaves out addresses that only mean something on the controller's own machine or link.
fn usable_addresses(servers: &[Vec<HostPort>], keep_loopback: bool) -> impl Iterator<Item = String> {
    let is_usable = move |server: &&HostPort| {
        !matches!(server.scope.as_str(), "local-machine" | "link-local")
            && (keep_loopback || !is_loopback(&server.value))
    };
    servers.iter().flatten().filter(is_usable).map(address_of)
}

fn address_of(server: &HostPort) -> String {
    match server.value.contains(':') {
        true => format!("[{}]:{}", server.value, server.port),
        false => format!("{}:{}", server.value, server.port),
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}
