use crate::prelude::*;

facade! {
    /// Rebooting a machine and its containers in order.
    pub Reboot: model;

    v2 {
        /// Withdraws each machine's request to reboot.
        bulk fn clear_reboot(entities: [Entity]) -> [()];
        /// Whether each machine should reboot, shut down because its host reboots, or do nothing.
        read bulk fn get_reboot_action(entities: [Entity]) -> [result: Text];
        /// Asks each machine's agent to reboot it.
        bulk fn request_reboot(entities: [Entity]) -> [()];
        /// Signals when a reboot is requested for the caller's machine or for one that hosts it.
        watch fn watch_for_reboot_event() -> NotifyWatcher;
    }
}
