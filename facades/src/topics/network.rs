//! Addresses, ports and subnets.

use crate::prelude::*;

facade! {
    /// An address with a port.
    struct HostPort {
        value: Text, r#type: Text, scope: Text, port: i64, cidr: Text, config_type: Text, is_secondary: bool,
        space_id: Text, space_name: Text,
    }
    /// Who may reach an exposed endpoint.
    struct ExposedEndpoint { expose_to_cidrs: Vec<Text>, expose_to_spaces: Vec<Text> }
    /// A space of an offering model.
    struct RemoteSpace {
        cloud_type: Text, name: Text, provider_id: Text, provider_attributes: Map<Value>, subnets: Vec<Subnet>,
    }
    /// A subnet, and the space and zones that it is in.
    struct Subnet {
        cidr: Text, vlan_tag: i64, life: Life, space_tag: SpaceTag, zones: Vec<Text>, provider_id: Option<Text>,
        provider_network_id: Option<Text>, provider_space_id: Option<Text>, status: Option<Text>, id: Option<Text>,
        space_id: Text, fan_info: Option<FanConfigEntry>, is_public: Option<bool>,
    }
    /// A fan network's underlay and overlay.
    struct FanConfigEntry { underlay: Text, overlay: Text }
    /// An IP address or a host name, and how far it reaches.
    struct Address {
        value: Text, r#type: Text, scope: Text, cidr: Option<Text>, config_type: Option<Text>,
        is_secondary: Option<bool>, space_id: Option<Text>, space_name: Option<Text>,
    }
    /// The networks that may reach a service, such as `ssh`.
    struct FirewallRule { known_service: Text, whitelist_cidrs: Vec<Text> }
    /// Ports from one number to another, both included.
    struct PortRange { from_port: i64, to_port: i64, protocol: Text }
}
