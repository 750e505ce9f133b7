//! Types that the deltas and the login share with other facades.

use crate::prelude::*;

facade! {
    struct Constraints { arch: Option<Text>, cores: Option<u64>, mem: Option<u64> }
    struct HardwareCharacteristics { arch: Option<Text>, mem: Option<u64> }
    struct Address { value: Text, r#type: Text, scope: Text }
    struct HostPort { value: Text, r#type: Text, scope: Text, port: i64 }
    struct PortRange { from_port: i64, to_port: i64, protocol: Text }
    struct Endpoint { application_name: Text, relation: CharmRelation }
    struct CharmRelation { name: Text, role: Text, interface: Text, optional: bool, limit: i64, scope: Text }
    struct ModelSlaInfo { level: Text, owner: Text }
    enum ActionStatus { Pending, Running, Completed }
    enum BlockType { #[wire = "BlockChange"] Change }
    enum ModelType { Iaas, Caas }
}
