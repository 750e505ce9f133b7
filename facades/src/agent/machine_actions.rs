use crate::prelude::*;

facade! {
    /// Running actions on a machine.
    pub MachineActions: model;

    v1 {
        /// The name and parameters of each action that the caller is to run.
        read bulk fn actions(entities: [Entity]) -> [ActionResult];
        /// Records that each action has started.
        bulk fn begin_actions(entities: [Entity]) -> [()];
        /// Records each action's final status, output and message.
        bulk fn finish_actions(results: [ActionExecutionResult]) -> [()];
        /// The actions that each machine has started and not finished.
        read bulk fn running_actions(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// Follows the ids of the actions that are queued for each receiver.
        bulk watch fn watch_action_notifications(entities: [Entity]) -> [StringsWatcher];
    }
}
