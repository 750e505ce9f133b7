use crate::prelude::*;

facade! {
    /// Rebooting a machine and its containers in order.
    pub Reboot: model;

    v2 {
        bulk fn clear_reboot(entities: [Entity]) -> [()];
        read bulk fn get_reboot_action(entities: [Entity]) -> [result: Text];
        bulk fn request_reboot(entities: [Entity]) -> [()];
        watch fn watch_for_reboot_event() -> NotifyWatcher;
    }
}
