use crate::prelude::*;

facade! {
    /// A model's subnets and availability zones.
    pub Subnets: model;

    v2 {
        /// Makes subnets of the cloud known to the model. Needs `write` on the model.
        bulk fn add_subnets(subnets: [AddSubnetParams]) -> [()];
        /// The tag of every space. Needs `read` on the model.
        read bulk fn all_spaces() -> [tag: SpaceTag];
        /// Every availability zone of the model's region. Needs `read` on the model.
        read bulk fn all_zones() -> [ZoneResult];
        /// The subnets in a space, a zone, both or neither. Needs `read` on the model.
        read fn list_subnets(SubnetsFilters) -> results: Vec<Subnet>;
        /// The subnets that have each CIDR. Needs `read` on the model.
        #[wire = "SubnetsByCIDR"]
        read bulk fn subnets_by_cidr(cidrs: [Text]) -> [subnets: Vec<Subnet>];
    }
    v3: v2 { change add_subnets { - subnet_tag, + cidr } }
    v4: v3 { remove all_spaces; }
    v5: v4 { remove add_subnets; }

    /// A subnet of the cloud, and the space to put it in.
    struct AddSubnetParams {
        space_tag: SpaceTag,
        /// The subnet, such as `192.0.2.0/24`.
        cidr: Option<Text>,
        /// The cloud's id for the network that holds the subnet, if the cloud has such networks.
        provider_network_id: Option<Text>,
        subnet_provider_id: Option<Text>,
        /// From 1 to 4094, or 0 if the subnet is not a VLAN.
        vlan_tag: Option<i64>,
        zones: Vec<Text>, subnet_tag: Option<SubnetTag>,
    }
    /// An availability zone.
    struct ZoneResult { name: Text, available: bool }
    /// The space and zone that subnets must be in.
    struct SubnetsFilters { space_tag: Option<SpaceTag>, zone: Option<Text> }
}
