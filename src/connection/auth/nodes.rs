//! Which of a controller's addresses to dial, and in what order.

use juju_api_transport::Target;
use juju_api_transport::address::{Address, is_loopback, join_host_port};

use crate::types::HostPort;

/// Bounds what a login may add, and so the time that a dial can take.
const MAX_ADDRESSES: usize = 64;

pub(super) fn preferring(target: &Target, first: &str) -> Target {
    let mut target = target.clone();
    if let Some(index) = target.addresses.iter().position(|address| address == first) {
        let first = target.addresses.remove(index);
        target.addresses.insert(0, first);
    }
    target
}

pub(super) fn try_last(target: &mut Target, last: &str) {
    if let Some(index) = target.addresses.iter().position(|address| address == last) {
        let last = target.addresses.remove(index);
        target.addresses.push(last);
    }
}

/// Adds the nodes that a login listed, for failover, and forgets those that have left.
pub(super) fn learn(target: &mut Target, configured: &Target, reached: &str, servers: &[Vec<HostPort>]) {
    let is_local = Address::parse(reached).is_ok_and(|address| is_loopback(&address.host));
    let listed: Vec<_> = usable_addresses(servers, is_local).take(MAX_ADDRESSES).collect();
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

/// Returns a redirect's destination. Addresses on its own machine are used only if it has no others.
pub(super) fn destination(servers: &[Vec<HostPort>]) -> Option<Vec<String>> {
    let mut addresses: Vec<_> = usable_addresses(servers, false).collect();
    if addresses.is_empty() {
        addresses.extend(servers.iter().flatten().map(address_of));
    }
    addresses.truncate(MAX_ADDRESSES);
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
    join_host_port(&server.value, server.port)
}
