use crate::prelude::*;

facade! {
    /// Placing new units on machines.
    pub UnitAssigner: model;

    v1 {
        bulk fn assign_units(entities: [Entity]) -> [()];
        bulk fn set_agent_status(entities: [EntityStatusArgs]) -> [()];
        watch fn watch_unit_assignments() -> StringsWatcher;
    }
}
