//! What a model and the things in it report about themselves.
//!
//! The fields of machines and units are in the order that Juju sends them, which decodes fastest.

use crate::prelude::*;

facade! {
    /// A status with its message.
    struct EntityStatus {
        status: Status,
        /// The message.
        info: Text,
        /// When the status was set.
        since: Option<Timestamp>,
        /// Details for programs, such as the name of the hook that failed.
        data: Map<Value>,
    }
    /// All that `juju status` shows. Its storage is there only if it was asked for.
    struct FullStatus {
        model: ModelStatusInfo,
        /// By id. Containers are inside their hosts.
        machines: Map<MachineStatus>,
        applications: Map<ApplicationStatus>, remote_applications: Map<RemoteApplicationStatus>,
        offers: Map<ApplicationOfferStatus>, relations: Vec<RelationStatus>,
        /// The controller's clock when it made the status.
        controller_timestamp: Option<Timestamp>,
        branches: Map<BranchStatus>, filesystems: Vec<FilesystemDetails>, storage: Vec<StorageDetails>,
        volumes: Vec<VolumeDetails>,
    }
    /// The model in a status.
    struct ModelStatusInfo {
        name: Text, r#type: ModelType, cloud_tag: CloudTag,
        /// The release of Juju that the model's agents should run.
        version: Text,
        /// A newer release that the model could upgrade to. Empty if none is known.
        available_version: Text,
        model_status: DetailedStatus, region: Text, meter_status: MeterStatusInfo, sla: Text,
    }
    /// A machine or container in a status.
    struct MachineStatus {
        /// The status of Juju's agent on it.
        agent_status: DetailedStatus,
        /// The status of its instance, as the cloud reports it.
        instance_status: DetailedStatus,
        /// How a change to the running instance, such as a new LXD profile, is going.
        modification_status: DetailedStatus,
        hostname: Text,
        /// Its public address, which is often an IP address.
        dns_name: Text,
        ip_addresses: Vec<Text>,
        /// The cloud's id for the machine's instance.
        instance_id: Text,
        /// The cloud's readable name for the instance, if it has one.
        display_name: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        base: Base, id: Text,
        /// By name, such as `eth0`.
        network_interfaces: Map<NetworkInterface>,
        /// By id, such as `0/lxd/1`.
        containers: Map<MachineStatus>,
        /// Pairs such as `arch=amd64 mem=4096M`, with spaces between them.
        constraints: Text,
        /// Pairs such as `arch=amd64 mem=4096M`, with spaces between them.
        hardware: Text,
        /// `JobHostUnits`, and on a controller's machine `JobManageModel`.
        jobs: Vec<Text>,
        /// Whether it is a voting member of the controller's database cluster.
        has_vote: bool,
        /// Whether it is meant to be a voting member of the controller's database cluster.
        wants_vote: bool,
        lxd_profiles: Map<LxdProfile>,
        /// Whether it holds the primary of the controller's database.
        primary_controller_machine: Option<bool>,
        cluster_role: Option<Text>,
    }
    /// An application in a status.
    struct ApplicationStatus {
        /// The charm's URL.
        charm: Text,
        /// What the charm's own `version` file says, such as a commit.
        #[also = "charm-verion"] charm_version: Text,
        /// The name of the charm's LXD profile, if it has one.
        charm_profile: Text,
        base: Base, exposed: bool, life: Life,
        /// The names of the related applications, by this one's endpoint.
        relations: Map<Vec<Text>>,
        /// The URL of a newer revision of the charm. Empty if none is known.
        can_upgrade_to: Text,
        /// The applications that a subordinate is attached to.
        subordinate_to: Vec<Text>,
        /// Empty for a subordinate application, whose units are in their principals' `subordinates`.
        units: Map<UnitStatus>,
        status: DetailedStatus,
        /// The version of the software that the charm runs, as the charm reported it.
        workload_version: Text,
        /// The name of the space for each endpoint. The empty key stands for the default.
        endpoint_bindings: Map<Text>,
        /// Its service's address, on Kubernetes.
        public_address: Text,
        /// Such as `14/stable`. Empty for a local charm.
        charm_channel: Text,
        charm_rev: i64, #[wire = "err"] error: Option<Box<ServerError>>,
        /// Who may reach each endpoint. The empty key stands for all endpoints.
        exposed_endpoints: Map<ExposedEndpoint>,
        /// How many units there should be, on Kubernetes.
        #[wire = "int"] scale: i64,
        /// Kubernetes' id for it. Empty on machines.
        provider_id: Text,
        meter_statuses: Map<MeterStatusInfo>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        #[wire = "string"] placement: Text,
    }
    /// An offer that the model consumes, in a status.
    struct RemoteApplicationStatus {
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        offer_name: Text, endpoints: Vec<RemoteEndpoint>, life: Life,
        /// The names of the related applications, by this one's endpoint.
        relations: Map<Vec<Text>>,
        status: DetailedStatus, #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// An offer that the model makes, in a status.
    struct ApplicationOfferStatus {
        offer_name: Text, application_name: Text,
        /// The charm's URL.
        charm: Text,
        endpoints: Map<RemoteEndpoint>,
        /// How many of its relations are joined.
        active_connected_count: i64,
        /// How many relations it has.
        total_connected_count: i64,
        #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// A relation in a status.
    struct RelationStatus {
        id: i64,
        /// Its endpoints, such as `web:db pg:sql`.
        key: Text,
        /// The protocol that both ends of a relation must share, such as `pgsql`.
        interface: Text,
        /// `global`, or `container` for a subordinate's relation to its principal.
        scope: Text,
        endpoints: Vec<EndpointStatus>, status: DetailedStatus,
    }
    /// An open branch in a status.
    struct BranchStatus {
        /// The units that track it, by application.
        assigned_units: Map<Vec<Text>>,
        /// In seconds since 1970.
        created: i64,
        /// A user's name.
        created_by: Text,
    }
    /// A status with its message, which is in `info`. `error` is set if it could not be read.
    struct DetailedStatus {
        status: Status,
        /// The message.
        info: Text,
        /// Details for programs, such as the name of the hook that failed.
        data: Map<Value>,
        /// When the status was set.
        since: Option<Timestamp>,
        kind: Text,
        /// For an agent, the release of Juju that it runs.
        version: Text,
        life: Life, #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// An LXD profile that a machine has.
    struct LxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }
    /// A machine's network interface.
    struct NetworkInterface {
        ip_addresses: Vec<Text>, mac_address: Text, gateway: Text, dns_nameservers: Vec<Text>,
        /// The name of the space that its subnet is in.
        space: Text,
        is_up: bool,
    }
    /// A unit in a status.
    struct UnitStatus {
        /// What Juju's agent is doing, such as `idle` or `executing`.
        agent_status: DetailedStatus,
        /// What the charm reports, such as `active` or `blocked`.
        workload_status: DetailedStatus,
        /// The version of the software that the charm runs, as the charm reported it.
        workload_version: Text,
        /// The machine's id. Empty on Kubernetes.
        machine: Text,
        /// Such as `80/tcp` or `8000-8080/tcp`.
        opened_ports: Vec<Text>,
        /// Empty until it is known.
        public_address: Text,
        /// Set only while the unit runs another charm than its application.
        charm: Text,
        /// By unit name.
        subordinates: Map<UnitStatus>,
        leader: bool,
        /// Kubernetes' id for it. Empty on machines.
        provider_id: Text,
        /// Its pod's address, on Kubernetes.
        address: Text,
    }
    /// One end of a relation in a status.
    struct EndpointStatus {
        application: Text,
        /// The endpoint's name.
        name: Text,
        /// `provider`, `requirer` or `peer`.
        role: Text,
        subordinate: bool,
    }
    /// The status of a meter.
    struct MeterStatusInfo {
        /// `green`, `amber` or `red`.
        color: Text,
        message: Text,
    }
    /// A new status for an entity.
    struct EntityStatusArgs {
        tag: Tag, status: Status,
        /// The message.
        info: Text,
        /// Details for programs, such as the name of the hook that failed.
        data: Map<Value>,
    }
}
