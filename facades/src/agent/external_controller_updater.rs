use crate::prelude::*;

facade! {
    /// Keeping the addresses of other controllers current.
    pub ExternalControllerUpdater: model;

    v1 {
        /// The addresses and CA certificate on record for each other controller.
        read bulk fn external_controller_info(entities: [Entity]) -> [result: ExternalControllerInfo];
        /// Records the addresses and CA certificate of other controllers.
        bulk fn set_external_controller_info(controllers: [SetExternalControllerInfoParams]) -> [()];
        /// Follows the UUIDs of other controllers as their records come and go.
        bulk watch fn watch_external_controllers() -> [StringsWatcher];
    }

    struct SetExternalControllerInfoParams { info: ExternalControllerInfo }
}
