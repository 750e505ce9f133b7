//! What a model and the things in it report about themselves.
//!
//! The fields of machines and units are in the order that Juju sends them, which decodes fastest.

use crate::prelude::*;

facade! {
    /// A status with its message.
    struct EntityStatus { status: Status, info: Text, since: Option<Timestamp>, data: Map<Value> }
    /// All that `juju status` shows. Its storage is there only if it was asked for.
    struct FullStatus {
        model: ModelStatusInfo, machines: Map<MachineStatus>, applications: Map<ApplicationStatus>,
        remote_applications: Map<RemoteApplicationStatus>, offers: Map<ApplicationOfferStatus>,
        relations: Vec<RelationStatus>, controller_timestamp: Option<Timestamp>, branches: Map<BranchStatus>,
        filesystems: Vec<FilesystemDetails>, storage: Vec<StorageDetails>, volumes: Vec<VolumeDetails>,
    }
    /// The model in a status.
    struct ModelStatusInfo {
        name: Text, r#type: ModelType, cloud_tag: CloudTag, version: Text, available_version: Text,
        model_status: DetailedStatus, region: Text, meter_status: MeterStatusInfo, sla: Text,
    }
    /// A machine or container in a status. `constraints` and `hardware` are `key=value` text.
    struct MachineStatus {
        agent_status: DetailedStatus, instance_status: DetailedStatus, modification_status: DetailedStatus,
        hostname: Text, dns_name: Text, ip_addresses: Vec<Text>, instance_id: Text, display_name: Text, series: Text,
        base: Base, id: Text, network_interfaces: Map<NetworkInterface>, containers: Map<MachineStatus>,
        constraints: Text, hardware: Text, jobs: Vec<Text>, has_vote: bool, wants_vote: bool,
        lxd_profiles: Map<LxdProfile>, primary_controller_machine: Option<bool>, cluster_role: Option<Text>,
    }
    /// An application in a status.
    struct ApplicationStatus {
        charm: Text, #[also = "charm-verion"] charm_version: Text, charm_profile: Text, base: Base, exposed: bool,
        life: Life, relations: Map<Vec<Text>>, can_upgrade_to: Text, subordinate_to: Vec<Text>,
        /// Empty for a subordinate application, whose units are in their principals' `subordinates`.
        units: Map<UnitStatus>,
        status: DetailedStatus, workload_version: Text, endpoint_bindings: Map<Text>, public_address: Text,
        charm_channel: Text, charm_rev: i64, #[wire = "err"] error: Option<Box<ServerError>>,
        exposed_endpoints: Map<ExposedEndpoint>,
        /// How many units there should be, on Kubernetes.
        #[wire = "int"] scale: i64,
        provider_id: Text, meter_statuses: Map<MeterStatusInfo>, series: Text, #[wire = "string"] placement: Text,
    }
    /// An offer that the model consumes, in a status.
    struct RemoteApplicationStatus {
        offer_url: Text, offer_name: Text, endpoints: Vec<RemoteEndpoint>, life: Life, relations: Map<Vec<Text>>,
        status: DetailedStatus, #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// An offer that the model makes, in a status.
    struct ApplicationOfferStatus {
        offer_name: Text, application_name: Text, charm: Text, endpoints: Map<RemoteEndpoint>,
        active_connected_count: i64, total_connected_count: i64, #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// A relation in a status.
    struct RelationStatus {
        id: i64, key: Text, interface: Text, scope: Text, endpoints: Vec<EndpointStatus>, status: DetailedStatus,
    }
    /// An open branch in a status. `created` is in seconds since 1970.
    struct BranchStatus { assigned_units: Map<Vec<Text>>, created: i64, created_by: Text }
    /// A status with its message, which is in `info`. `error` is set if it could not be read.
    struct DetailedStatus {
        status: Status, info: Text, data: Map<Value>, since: Option<Timestamp>, kind: Text, version: Text, life: Life,
        #[wire = "err"] error: Option<Box<ServerError>>,
    }
    /// An LXD profile that a machine has.
    struct LxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }
    /// A machine's network interface.
    struct NetworkInterface {
        ip_addresses: Vec<Text>, mac_address: Text, gateway: Text, dns_nameservers: Vec<Text>, space: Text, is_up: bool,
    }
    /// A unit in a status.
    struct UnitStatus {
        agent_status: DetailedStatus, workload_status: DetailedStatus, workload_version: Text, machine: Text,
        opened_ports: Vec<Text>, public_address: Text,
        /// Set only while the unit runs another charm than its application.
        charm: Text,
        subordinates: Map<UnitStatus>, leader: bool, provider_id: Text, address: Text,
    }
    /// One end of a relation in a status.
    struct EndpointStatus { application: Text, name: Text, role: Text, subordinate: bool }
    /// The status of a meter.
    struct MeterStatusInfo { color: Text, message: Text }
    /// A new status for an entity.
    struct EntityStatusArgs { tag: Tag, status: Status, info: Text, data: Map<Value> }
}
