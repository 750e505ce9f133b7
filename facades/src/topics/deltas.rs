//! The entities inside a model-wide watcher's deltas. No schema describes them.

use crate::prelude::*;

facade! {
    /// An action or `exec` task.
    struct ActionDelta {
        model_uuid: Text, id: Text, receiver: Text, name: Text, parameters: Secret<Map<Value>>, status: ActionStatus,
        message: Text, results: Secret<Map<Value>>,
        enqueued: Option<Timestamp>, started: Option<Timestamp>, completed: Option<Timestamp>,
    }

    /// All the annotations on one entity.
    struct AnnotationDelta { model_uuid: Text, tag: Tag, annotations: Map<Text> }

    /// An application.
    struct ApplicationDelta {
        model_uuid: Text, name: Text, exposed: bool, charm_url: Text, owner_tag: UserTag, life: Life, min_units: i64,
        constraints: Constraints, config: Secret<Map<Value>>, subordinate: bool, status: DeltaStatus,
        workload_version: Text,
    }

    /// An application's offer to other models.
    struct ApplicationOfferDelta {
        model_uuid: Text, offer_name: Text, offer_uuid: Text, application_name: Text, charm_name: Text,
        total_connected_count: i64, active_connected_count: i64,
    }

    /// A block on a kind of operation.
    struct BlockDelta { model_uuid: Text, id: Text, r#type: BlockType, message: Text, tag: Tag }

    /// A branch of a model's configuration.
    struct BranchDelta {
        model_uuid: Text, id: Text, name: Text, assigned_units: Map<Vec<Text>>, charm_config: Map<Vec<BranchSetting>>,
        created: i64, created_by: Text, completed: i64, completed_by: Text, generation_id: i64,
    }

    /// One setting that a branch changes.
    struct BranchSetting { r#type: i64, key: Text, old: Secret<Value>, new: Secret<Value> }

    /// A charm that the model holds.
    struct CharmDelta {
        model_uuid: Text, charm_url: Text, charm_version: Text, life: Life, profile: Option<DeltaLxdProfile>,
        /// The defaults of the charm's options.
        config: Map<Value>,
    }

    /// A charm's LXD profile.
    struct DeltaLxdProfile { config: Map<Text>, description: Text, devices: Map<Map<Text>> }

    /// A machine or container.
    struct MachineDelta {
        model_uuid: Text, id: Text, instance_id: Text, agent_status: DeltaStatus, instance_status: DeltaStatus,
        life: Life, config: Secret<Map<Value>>, series: Text, base: Text, container_type: Text,
        supported_containers: Vec<Text>, supported_containers_known: bool,
        hardware_characteristics: Option<HardwareCharacteristics>, charm_profiles: Vec<Text>, jobs: Vec<Text>,
        addresses: Vec<Address>, has_vote: bool, wants_vote: bool, hostname: Text,
    }

    /// A model.
    struct ModelDelta {
        model_uuid: Text, name: Text, life: Life, owner: Text, controller_uuid: Text, is_controller: bool,
        config: Secret<Map<Value>>, status: DeltaStatus, constraints: Constraints, sla: ModelSlaInfo, r#type: ModelType,
        cloud: Text, cloud_region: Text, version: Text,
    }

    /// A relation.
    struct RelationDelta { model_uuid: Text, key: Text, id: i64, endpoints: Vec<Endpoint> }

    /// An offer that the model consumes.
    struct RemoteApplicationDelta {
        model_uuid: Text, name: Text, offer_uuid: Text, offer_url: Text, life: Life, status: DeltaStatus,
    }

    /// A unit.
    struct UnitDelta {
        model_uuid: Text, name: Text, application: Text, series: Text, base: Text, charm_url: Text, life: Life,
        public_address: Text, private_address: Text, machine_id: Text, ports: Vec<DeltaPort>,
        port_ranges: Vec<PortRange>, principal: Text, subordinate: bool,
        workload_status: DeltaStatus, agent_status: DeltaStatus,
    }

    /// A port that a unit has opened.
    struct DeltaPort { protocol: Text, number: i64 }

    /// A status as deltas spell it.
    struct DeltaStatus {
        current: Status, message: Text, since: Option<Timestamp>, version: Text, data: Map<Value>,
        /// Set if the status could not be read. Its shape is whatever Go made of the error.
        err: Option<Value>,
    }
}
