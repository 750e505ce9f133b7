//! Machines, and what is asked of them.

use crate::prelude::*;

facade! {
    /// Where a unit or a machine goes.
    struct Placement { scope: Text, directive: Text }
    /// What a machine must offer. Sizes are in MiB. `None` leaves the default, which an empty value overrides.
    struct Constraints {
        allocate_public_ip: Option<bool>, arch: Option<Text>, container: Option<Text>, cores: Option<u64>,
        cpu_power: Option<u64>, image_id: Option<Text>, instance_role: Option<Text>, instance_type: Option<Text>,
        ip_family: Option<Text>, mem: Option<u64>, root_disk: Option<u64>, root_disk_source: Option<Text>,
        spaces: Option<Vec<Text>>, tags: Option<Vec<Text>>, virt_type: Option<Text>, zones: Option<Vec<Text>>,
    }
    /// New constraints, for an application or for the model.
    struct SetConstraints { application: Text, constraints: Constraints }
    /// A machine or an application, and the `series` or the base's `channel` that it moves to.
    struct UpdateChannelArg { tag: Entity, force: bool, channel: Text, series: Text }
    /// A new machine or container. One that hosts units needs the job `JobHostUnits`.
    struct AddMachineParams {
        constraints: Constraints, jobs: Vec<Text>, parent_id: Text, container_type: Text, instance_id: Text,
        nonce: Secret<Text>, hardware_characteristics: HardwareCharacteristics, addresses: Vec<Address>,
        base: Option<Base>, disks: Vec<StorageDirective>, placement: Option<Placement>, series: Option<Text>,
    }
    /// What a machine has. Sizes are in MiB.
    struct HardwareCharacteristics {
        arch: Option<Text>, mem: Option<u64>, root_disk: Option<u64>, root_disk_source: Option<Text>,
        cpu_cores: Option<u64>, cpu_power: Option<u64>, tags: Option<Vec<Text>>, availability_zone: Option<Text>,
        virt_type: Option<Text>,
    }
    /// Which agent binaries to find.
    struct FindToolsParams {
        number: Version, major: i64, arch: Text, os_type: Text, #[wire = "agentstream"] agent_stream: Text, minor: i64,
        series: Text,
    }
    /// An archive of agent binaries.
    struct Tools { version: BinaryVersion, url: Text, size: i64, sha256: Text }
    /// The machine that a script is for, with the nonce that it was added with.
    struct ProvisioningScriptParams {
        machine_id: Text, nonce: Secret<Text>, data_dir: Text, disable_package_commands: bool,
    }
}
