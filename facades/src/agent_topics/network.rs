//! Addresses, ports and subnets.

use crate::prelude::*;

facade! {
    struct ApplicationOpenedPorts { endpoint: Text, port_ranges: Vec<PortRange> }
    struct MachinePortRange { unit_tag: UnitTag, relation_tag: RelationTag, port_range: PortRange }
    struct MachineAddresses { tag: MachineTag, addresses: Vec<Address> }
    struct NetworkConfig {
        device_index: i64, mac_address: Text, cidr: Text, mtu: i64, provider_id: Text, provider_network_id: Text,
        provider_subnet_id: Text, provider_space_id: Text, provider_address_id: Text, provider_vlan_id: Text,
        vlan_tag: i64, interface_name: Text, parent_interface_name: Text, interface_type: Text, disabled: bool,
        address: Option<Text>, addresses: Vec<Address>, config_type: Option<Text>, dns_search_domains: Vec<Text>,
        dns_servers: Vec<Text>, gateway_address: Option<Text>, is_default_gateway: Option<bool>,
        no_auto_start: Option<bool>, origin: Option<Text>, routes: Vec<NetworkRoute>, shadow_addresses: Vec<Address>,
        virtual_port_type: Option<Text>,
    }
    struct NetworkRoute { destination_cidr: Text, gateway_ip: Text, metric: i64 }
    struct SetMachineNetworkConfig { tag: Tag, config: Vec<NetworkConfig> }
}
