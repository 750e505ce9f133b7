use crate::prelude::*;

facade! {
    /// Reporting a machine's block devices.
    pub DiskManager: model;

    v2 {
        /// Records the disks that each machine's agent can see.
        bulk fn set_machine_block_devices(machine_block_devices: [MachineBlockDevices]) -> [()];
        change set_machine_block_devices { block_devices.serial_id since "2.7.0" }
    }
    v3: v2 { change set_machine_block_devices { + block_devices.provenance, + block_devices.serial_id } }

    struct MachineBlockDevices { machine: MachineTag, block_devices: Vec<BlockDevice> }
}
