use crate::prelude::*;

facade! {
    /// The status of a unit's meter.
    pub MeterStatus: model;

    v1 {
        read bulk fn get_meter_status(entities: [Entity]) -> [MeterStatusResult];
        bulk watch fn watch_meter_status(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        bulk fn set_state(args: [SetUnitStateArg]) -> [()];
        read bulk fn state(entities: [Entity]) -> [UnitStateResult];
        change set_state { secret_state since "3.1.2" }
    }
}
