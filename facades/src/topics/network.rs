//! Addresses, ports and subnets.

use crate::prelude::*;

facade! {
    /// An address with a port.
    struct HostPort {
        /// An IP address or a host name.
        value: Text,
        /// `ipv4`, `ipv6` or `hostname`.
        r#type: Text,
        /// `public`, `local-cloud`, `local-fan`, `local-machine` or `link-local`.
        scope: Text,
        port: i64,
        /// The subnet, such as `192.0.2.0/24`.
        cidr: Text,
        /// How the interface got the address, such as `dhcp` or `static`.
        config_type: Text,
        /// Whether this is not its interface's main address.
        is_secondary: bool,
        space_id: Text, space_name: Text,
    }
    /// Who may reach an exposed endpoint.
    struct ExposedEndpoint {
        expose_to_cidrs: Vec<Text>,
        /// Names of spaces.
        expose_to_spaces: Vec<Text>,
    }
    /// A space of an offering model.
    struct RemoteSpace {
        cloud_type: Text, name: Text,
        /// The cloud's own id for it.
        provider_id: Text,
        provider_attributes: Map<Value>, subnets: Vec<Subnet>,
    }
    /// A subnet, and the space and zones that it is in.
    struct Subnet {
        /// The subnet, such as `192.0.2.0/24`.
        cidr: Text,
        /// From 1 to 4094, or 0 if the subnet is not a VLAN.
        vlan_tag: i64,
        life: Life, space_tag: SpaceTag, zones: Vec<Text>,
        /// The cloud's own id for it.
        provider_id: Option<Text>,
        /// The cloud's id for the network that holds the subnet, if the cloud has such networks.
        provider_network_id: Option<Text>,
        /// The cloud's id for its space, if the cloud has spaces.
        provider_space_id: Option<Text>,
        status: Option<Text>, id: Option<Text>, space_id: Text, fan_info: Option<FanConfigEntry>,
        is_public: Option<bool>,
    }
    /// A fan network's underlay and overlay.
    struct FanConfigEntry {
        /// A CIDR.
        underlay: Text,
        /// A CIDR.
        overlay: Text,
    }
    /// An IP address or a host name, and how far it reaches.
    struct Address {
        /// An IP address or a host name.
        value: Text,
        /// `ipv4`, `ipv6` or `hostname`.
        r#type: Text,
        /// `public`, `local-cloud`, `local-fan`, `local-machine` or `link-local`.
        scope: Text,
        /// The subnet, such as `192.0.2.0/24`.
        cidr: Option<Text>,
        /// How the interface got the address, such as `dhcp` or `static`.
        config_type: Option<Text>,
        /// Whether this is not its interface's main address.
        is_secondary: Option<bool>,
        space_id: Option<Text>, space_name: Option<Text>,
    }
    /// The networks that may reach a service, such as `ssh`.
    struct FirewallRule {
        /// `ssh`, `juju-controller` or `juju-application-offer`.
        known_service: Text,
        whitelist_cidrs: Vec<Text>,
    }
    /// Ports from one number to another, both included.
    struct PortRange {
        from_port: i64, to_port: i64,
        /// `tcp`, `udp` or `icmp`.
        protocol: Text,
    }
}
