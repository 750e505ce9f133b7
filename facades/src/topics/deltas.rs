//! The entities inside a model-wide watcher's deltas. No schema describes them.

use crate::prelude::*;

facade! {
    /// An action or `exec` task.
    struct ActionDelta {
        model_uuid: Text, id: Text,
        /// A unit's name or a machine's id.
        receiver: Text,
        name: Text, parameters: Secret<Map<Value>>, status: ActionStatus, message: Text, results: Secret<Map<Value>>,
        enqueued: Option<Timestamp>,
        /// `None` until it starts.
        started: Option<Timestamp>,
        /// `None` until it ends.
        completed: Option<Timestamp>,
    }

    /// All the annotations on one entity.
    struct AnnotationDelta { model_uuid: Text, tag: Tag, annotations: Map<Text> }

    /// An application.
    struct ApplicationDelta {
        model_uuid: Text, name: Text, exposed: bool,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        owner_tag: UserTag, life: Life, min_units: i64, constraints: Constraints, config: Secret<Map<Value>>,
        subordinate: bool, status: DeltaStatus,
        /// The version of the software that the charm runs, as the charm reported it.
        workload_version: Text,
    }

    /// An application's offer to other models.
    struct ApplicationOfferDelta {
        model_uuid: Text, offer_name: Text, offer_uuid: Text, application_name: Text, charm_name: Text,
        /// How many relations it has.
        total_connected_count: i64,
        /// How many of its relations are joined.
        active_connected_count: i64,
    }

    /// A block on a kind of operation.
    struct BlockDelta {
        model_uuid: Text, id: Text, r#type: BlockType, message: Text,
        /// The model that it protects.
        tag: Tag,
    }

    /// A branch of a model's configuration.
    struct BranchDelta {
        model_uuid: Text, id: Text, name: Text,
        /// The units that track it, by application.
        assigned_units: Map<Vec<Text>>,
        charm_config: Map<Vec<BranchSetting>>,
        /// In seconds since 1970.
        created: i64,
        /// A user's name.
        created_by: Text,
        /// In seconds since 1970. It is 0 while the branch is open.
        completed: i64,
        /// A user's name.
        completed_by: Text,
        /// The number of the commit. It is 0 while the branch is open.
        generation_id: i64,
    }

    /// One setting that a branch changes.
    struct BranchSetting {
        /// 0 if it was added, 1 if changed, 2 if deleted.
        r#type: i64,
        key: Text, old: Secret<Value>, new: Secret<Value>,
    }

    /// A charm that the model holds.
    struct CharmDelta {
        model_uuid: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        charm_version: Text, life: Life, profile: Option<DeltaLxdProfile>,
        /// The defaults of the charm's options.
        config: Map<Value>,
    }

    /// A charm's LXD profile.
    struct DeltaLxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }

    /// A machine or container.
    struct MachineDelta {
        model_uuid: Text, id: Text,
        /// The cloud's id for the machine's instance.
        instance_id: Text,
        agent_status: DeltaStatus, instance_status: DeltaStatus, life: Life, config: Secret<Map<Value>>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        /// Such as `ubuntu@22.04`.
        base: Text,
        /// Such as `lxd`. Empty for a machine that is not a container.
        container_type: Text,
        supported_containers: Vec<Text>,
        /// Until this is set, `supported_containers` means nothing.
        supported_containers_known: bool,
        hardware_characteristics: Option<HardwareCharacteristics>,
        /// The names of the LXD profiles that charms have put on it.
        charm_profiles: Vec<Text>,
        /// `JobHostUnits`, and on a controller's machine `JobManageModel`.
        jobs: Vec<Text>,
        addresses: Vec<Address>,
        /// Whether it is a voting member of the controller's database cluster.
        has_vote: bool,
        /// Whether it is meant to be a voting member of the controller's database cluster.
        wants_vote: bool,
        hostname: Text,
    }

    /// A model.
    struct ModelDelta {
        model_uuid: Text, name: Text, life: Life,
        /// A user's name.
        owner: Text,
        controller_uuid: Text,
        /// Whether this is the controller's own model.
        is_controller: bool,
        config: Secret<Map<Value>>, status: DeltaStatus, constraints: Constraints, sla: ModelSlaInfo, r#type: ModelType,
        cloud: Text, cloud_region: Text, version: Text,
    }

    /// A relation.
    struct RelationDelta {
        model_uuid: Text,
        /// Its endpoints, such as `web:db pg:sql`.
        key: Text,
        id: i64, endpoints: Vec<Endpoint>,
    }

    /// An offer that the model consumes.
    struct RemoteApplicationDelta {
        model_uuid: Text, name: Text, offer_uuid: Text,
        /// Such as `ann/shop.db`: the model's owner, the model and the offer.
        offer_url: Text,
        life: Life, status: DeltaStatus,
    }

    /// A unit.
    struct UnitDelta {
        model_uuid: Text, name: Text, application: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        /// Such as `ubuntu@22.04`.
        base: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        life: Life,
        /// Empty until it is known.
        public_address: Text,
        private_address: Text, machine_id: Text, ports: Vec<DeltaPort>, port_ranges: Vec<PortRange>,
        /// For a subordinate, the name of the unit that it is attached to.
        principal: Text,
        subordinate: bool, workload_status: DeltaStatus, agent_status: DeltaStatus,
    }

    /// A port that a unit has opened.
    struct DeltaPort {
        /// `tcp`, `udp` or `icmp`.
        protocol: Text,
        number: i64,
    }

    /// A status as deltas spell it.
    struct DeltaStatus {
        current: Status, message: Text,
        /// When the status was set.
        since: Option<Timestamp>,
        /// For an agent, the release of Juju that it runs.
        version: Text,
        /// Details for programs, such as the name of the hook that failed.
        data: Map<Value>,
        /// Set if the status could not be read. Its shape is whatever Go made of the error.
        err: Option<Value>,
    }
}
