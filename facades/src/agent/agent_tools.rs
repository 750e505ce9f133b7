use crate::prelude::*;

facade! {
    /// Checking whether newer agent binaries exist.
    pub AgentTools: model;

    v1 {
        fn update_tools_available();
    }
}
