use crate::prelude::*;

facade! {
    /// Lease operations between the nodes of a Juju 2.9 controller.
    pub RaftLease: model;

    v1 {
        /// `apply_lease` in version 1, which takes each command as text.
        #[wire = "ApplyLease"]
        bulk fn apply_lease_as_text(commands: [LeaseOperation]) -> [()];
    }
    v2: v1 {
        remove apply_lease_as_text;
        /// Applies changes of leases to the Raft log. Only the node that leads Raft accepts them.
        bulk fn apply_lease(commands: [LeaseOperationCommand]) -> [()];
    }

    struct LeaseOperationCommand {
        version: i64, operation: Text, duration: Option<Duration>, holder: Option<Text>, lease: Option<Text>,
        model_uuid: Option<Text>, namespace: Option<Text>, new_time: Option<Timestamp>, old_time: Option<Timestamp>,
        pin_entity: Option<Text>,
    }
    struct LeaseOperation { command: Text }
}
