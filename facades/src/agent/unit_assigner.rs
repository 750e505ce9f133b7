use crate::prelude::*;

facade! {
    /// Placing new units on machines.
    pub UnitAssigner: model;

    v1 {
        /// Places each waiting unit on a machine, as its placement asks.
        bulk fn assign_units(entities: [Entity]) -> [()];
        /// Sets the status of each unit's agent, as distinct from its workload.
        bulk fn set_agent_status(entities: [EntityStatusArgs]) -> [()];
        /// Follows the units that wait to be placed on a machine.
        watch fn watch_unit_assignments() -> StringsWatcher;
    }
}
