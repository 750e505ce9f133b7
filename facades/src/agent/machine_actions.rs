use crate::prelude::*;

facade! {
    /// Running actions on a machine.
    pub MachineActions: model;

    v1 {
        read bulk fn actions(entities: [Entity]) -> [ActionResult];
        bulk fn begin_actions(entities: [Entity]) -> [()];
        bulk fn finish_actions(results: [ActionExecutionResult]) -> [()];
        read bulk fn running_actions(entities: [Entity]) -> actions: [ActionsByReceiver];
        bulk watch fn watch_action_notifications(entities: [Entity]) -> [StringsWatcher];
    }
}
