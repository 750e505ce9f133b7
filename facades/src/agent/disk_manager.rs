use crate::prelude::*;

facade! {
    /// Reporting a machine's block devices.
    pub DiskManager: model;

    v2 {
        bulk fn set_machine_block_devices(machine_block_devices: [MachineBlockDevices]) -> [()];
        change set_machine_block_devices { block_devices.serial_id since "2.9.43" }
    }
    v3: v2 { change set_machine_block_devices { + block_devices.provenance, + block_devices.serial_id } }

    struct MachineBlockDevices { machine: MachineTag, block_devices: Vec<BlockDevice> }
}
