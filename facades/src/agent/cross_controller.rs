use crate::prelude::*;

facade! {
    /// Lets one controller learn another's addresses.
    pub CrossController: controller;

    v1 {
        read bulk fn controller_info() -> [ControllerApiInfoResult];
        bulk watch fn watch_controller_info() -> [NotifyWatcher];
    }
}
