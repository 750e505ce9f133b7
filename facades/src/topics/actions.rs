//! Actions.

use crate::prelude::*;

facade! {
    /// How far an action, or an operation of several, has come.
    enum ActionStatus { Pending, Running, Aborting, Completed, Failed, Cancelled, Aborted, Error }

    /// An action, with its state, log and output so far.
    struct ActionResult {
        action: Option<ActionRequest>, completed: Option<Timestamp>, enqueued: Option<Timestamp>,
        log: Vec<ActionMessage>, message: Text, output: Secret<Map<Value>>, started: Option<Timestamp>,
        status: ActionStatus, error: Option<ServerError>,
    }
    /// An action, and who is to run it.
    struct ActionRequest {
        tag: ActionTag,
        /// A unit's or a machine's tag, or `APPLICATION/leader`.
        receiver: Text,
        name: Text, execution_group: Option<Text>, parallel: Option<bool>, parameters: Secret<Map<Value>>,
    }
    /// A line that an action logged.
    struct ActionMessage { timestamp: Option<Timestamp>, message: Text }
    /// The actions of one unit or machine.
    struct ActionsByReceiver { actions: Vec<ActionResult>, receiver: Tag }
}
