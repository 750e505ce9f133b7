//! Actions.

use crate::prelude::*;

facade! {
    /// How far an action, or an operation of several, has come.
    enum ActionStatus { Pending, Running, Aborting, Completed, Failed, Cancelled, Aborted, Error }

    /// An action, with its state, log and output so far.
    struct ActionResult {
        action: Option<ActionRequest>,
        /// `None` until it ends.
        completed: Option<Timestamp>,
        enqueued: Option<Timestamp>, log: Vec<ActionMessage>,
        /// Why it failed, if it did.
        message: Text,
        /// What the action set, with its `return-code`, `stdout` and `stderr`.
        output: Secret<Map<Value>>,
        /// `None` until it starts.
        started: Option<Timestamp>,
        status: ActionStatus, error: Option<ServerError>,
    }
    /// An action, and who is to run it.
    struct ActionRequest {
        /// Leave it empty when queueing: the controller assigns it.
        tag: ActionTag,
        /// A unit's or a machine's tag, or `APPLICATION/leader`.
        receiver: Text,
        name: Text,
        /// Tasks of one group wait for each other on a machine. `None` leaves it to the charm or to Juju.
        execution_group: Option<Text>,
        /// Whether it may run while hooks or other tasks do. `None` leaves it to the charm or to Juju.
        parallel: Option<bool>,
        /// The action's arguments, which its JSON Schema must accept.
        parameters: Secret<Map<Value>>,
    }
    /// A line that an action logged.
    struct ActionMessage { timestamp: Option<Timestamp>, message: Text }
    /// The actions of one unit or machine.
    struct ActionsByReceiver { actions: Vec<ActionResult>, receiver: Tag }
}
