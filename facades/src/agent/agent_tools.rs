use crate::prelude::*;

facade! {
    /// Checking whether newer agent binaries exist.
    pub AgentTools: model;

    v1 {
        /// Looks for a newer patch release of the agent binaries, and records it for the status to show.
        fn update_tools_available();
    }
}
