use crate::prelude::*;

facade! {
    /// Running the controller on several machines.
    pub HighAvailability: any;

    v2 {
        /// Brings the controller up to a number of machines, and says what changed. Needs `superuser`. Juju 4.1 lists
        /// it but refuses it.
        #[wire = "EnableHA"]
        bulk fn enable_ha(specs: [ControllersSpec]) -> [result: ControllersChanges];
        /// Puts members back in the replica set after an upgrade of MongoDB. Who may call it has not been checked,
        /// since only Juju 2.7 or earlier has it.
        #[wire = "ResumeHAReplicationAfterUpgrade"]
        fn resume_ha_replication_after_upgrade(members: [ReplicaSetMember]);
        /// Takes the replica set apart for an upgrade of MongoDB, and returns its members. Who may call it has not been
        /// checked, since only Juju 2.7 or earlier has it.
        #[wire = "StopHAReplicationForUpgrade"]
        fn stop_ha_replication_for_upgrade("target": MongoVersion) -> MongoUpgradeResults;
        change enable_ha {
            constraints.allocate_public_ip since "2.9.43", constraints.image_id since "3.3.2",
            constraints.instance_role since "2.9.43", series until "2.9", constraints.root_disk_source since "2.7.0",
            constraints.zones since "2.7.0",
        }
    }
    v3: v2 {
        remove resume_ha_replication_after_upgrade, stop_ha_replication_for_upgrade;
        /// The id and addresses of each node of the controller. Needs `login` on the controller.
        read bulk fn controller_details() -> [ControllerDetails];
        change enable_ha {
            + constraints.allocate_public_ip, + constraints.image_id, + constraints.instance_role,
            + constraints.ip_family since "4.1", + constraints.root_disk_source, + constraints.zones, - series,
        }
    }

    /// One node of the controller.
    struct ControllerDetails {
        controller_id: Text,
        /// Each as `host:port`.
        api_addresses: Vec<Text>,
    }
    /// How many machines the controller should run on, and where new ones go.
    struct ControllersSpec {
        /// An odd number. With 0, the controller chooses, and makes at least three.
        num_controllers: i64,
        /// For new machines. If empty, those of an existing controller machine are used.
        constraints: Option<Constraints>,
        /// A directive for each new machine, such as `zone=a` or the id of an existing machine.
        placement: Vec<Text>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Option<Text>,
    }
    /// What became of each of the controller's machines.
    struct ControllersChanges {
        added: Vec<Tag>,
        /// Existing machines that become controller nodes.
        converted: Vec<Tag>,
        /// Nodes that stay as they are.
        maintained: Vec<Tag>,
        removed: Vec<Tag>,
        /// Nodes that gain a vote.
        promoted: Vec<Tag>,
        /// Nodes that lose their vote.
        demoted: Vec<Tag>,
    }
    /// A member of MongoDB's replica set.
    struct ReplicaSetMember {
        #[wire = "Id"] id: i64,
        /// As `host:port`.
        #[wire = "Address"] address: Text,
        /// `None` leaves MongoDB's default.
        #[wire = "Priority"] priority: Option<f64>,
        #[wire = "Tags"] tags: Map<Text>,
        /// `None` leaves MongoDB's default.
        #[wire = "Votes"] votes: Option<i64>,
    }
    /// A version of MongoDB, and its storage engine.
    struct MongoVersion { major: i64, minor: i64, patch: Text, engine: Text }
    /// The replica set as it was before it was taken apart.
    struct MongoUpgradeResults { rs_members: Vec<ReplicaSetMember>, master: HaMember, ha_members: Vec<HaMember> }
    /// A machine of the controller.
    struct HaMember {
        tag: Tag, public_address: MemberAddress,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// The address of a machine of the controller.
    struct MemberAddress {
        /// An IP address or a host name.
        #[wire = "Value"] value: Text,
        /// `ipv4`, `ipv6` or `hostname`.
        #[wire = "Type"] r#type: Text,
        #[wire = "SpaceProviderId"] space_provider_id: Text,
    }
}
