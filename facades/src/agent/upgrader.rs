use crate::prelude::*;

facade! {
    /// The version that an agent should run, and where to get it.
    pub Upgrader: model;

    v1 {
        read bulk fn desired_version(entities: [Entity]) -> [version: Version];
        bulk fn set_tools(agent_tools: [EntityVersion]) -> [()];
        read bulk fn tools(entities: [Entity]) -> [ToolsResult];
        #[wire = "WatchAPIVersion"]
        bulk watch fn watch_api_version(entities: [Entity]) -> [NotifyWatcher];
    }
}
