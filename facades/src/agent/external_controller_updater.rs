use crate::prelude::*;

facade! {
    /// Keeping the addresses of other controllers current.
    pub ExternalControllerUpdater: model;

    v1 {
        read bulk fn external_controller_info(entities: [Entity]) -> [result: ExternalControllerInfo];
        bulk fn set_external_controller_info(controllers: [SetExternalControllerInfoParams]) -> [()];
        bulk watch fn watch_external_controllers() -> [StringsWatcher];
    }

    struct SetExternalControllerInfoParams { info: ExternalControllerInfo }
}
