use crate::prelude::*;

facade! {
    /// The status of a unit's meter.
    pub MeterStatus: model;

    v1 {
        /// The colour and message of each unit's meter.
        read bulk fn get_meter_status(entities: [Entity]) -> [MeterStatusResult];
        /// Signals when each unit's meter status changes.
        bulk watch fn watch_meter_status(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {
        /// Stores what each unit's charm and agent must remember across restarts.
        bulk fn set_state(args: [SetUnitStateArg]) -> [()];
        /// What each unit's charm and agent stored with `set_state`.
        read bulk fn state(entities: [Entity]) -> [UnitStateResult];
        change set_state { secret_state since "3.1.2" }
    }
}
