//! Machines, and what is asked of them.

use crate::prelude::*;

facade! {
    struct EntityVersion { tag: Tag, tools: Option<AgentBinary> }
    struct AgentBinary { version: BinaryVersion }
    struct SetProfileArg { entity: Entity, profiles: Vec<Text> }
    struct ToolsResult { tools: Vec<Tools>, disable_ssl_hostname_verification: bool }
    struct UpgradeSeriesStatusParam { entity: Entity, status: Text, message: Text }
    struct UpgradeSeriesStatusResult { status: Text, target: Text }
}
