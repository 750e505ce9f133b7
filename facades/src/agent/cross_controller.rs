use crate::prelude::*;

facade! {
    /// Lets one controller learn another's addresses.
    pub CrossController: controller;

    v1 {
        /// The addresses and CA certificate of this controller, for other controllers.
        read bulk fn controller_info() -> [ControllerApiInfoResult];
        /// Signals when this controller's addresses change.
        bulk watch fn watch_controller_info() -> [NotifyWatcher];
    }
}
