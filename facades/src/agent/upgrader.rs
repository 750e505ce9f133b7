use crate::prelude::*;

facade! {
    /// The version that an agent should run, and where to get it.
    pub Upgrader: model;

    v1 {
        /// The release of Juju that each agent should run.
        read bulk fn desired_version(entities: [Entity]) -> [version: Version];
        /// Records which agent binaries each agent runs.
        bulk fn set_tools(agent_tools: [EntityVersion]) -> [()];
        /// Where each agent can download the binaries that it should run.
        read bulk fn tools(entities: [Entity]) -> [ToolsResult];
        /// Signals when the release that each agent should run may have changed.
        #[wire = "WatchAPIVersion"]
        bulk watch fn watch_api_version(entities: [Entity]) -> [NotifyWatcher];
    }
}
