//! Actions.

use crate::prelude::*;

facade! {
    /// How far an action, or an operation of several, has come.
    enum ActionStatus { Pending, Running, Aborting, Completed, Failed, Cancelled, Aborted, Error }

    struct ActionResult {
        action: Option<ActionRequest>, completed: Option<Timestamp>, enqueued: Option<Timestamp>,
        log: Vec<ActionMessage>, message: Text, output: Secret<Map<Value>>, started: Option<Timestamp>,
        status: ActionStatus, error: Option<ServerError>,
    }
    struct ActionRequest {
        tag: ActionTag, receiver: Text, name: Text, execution_group: Option<Text>, parallel: Option<bool>,
        parameters: Secret<Map<Value>>,
    }
    struct ActionMessage { timestamp: Option<Timestamp>, message: Text }
    struct ActionsByReceiver { actions: Vec<ActionResult>, receiver: Tag }
}
