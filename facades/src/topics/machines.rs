//! Machines, and what is asked of them.

use crate::prelude::*;

facade! {
    /// Where a unit or a machine goes.
    struct Placement {
        /// `#` for an existing machine, a container type such as `lxd`, or the model's UUID for a directive to the
        /// cloud.
        scope: Text,
        /// A machine's id, or what the cloud understands, such as `zone=a`.
        directive: Text,
    }
    /// What a machine must offer. `None` leaves the default, which an empty value overrides.
    struct Constraints {
        /// `None` leaves it to the cloud.
        allocate_public_ip: Option<bool>,
        /// Such as `amd64` or `arm64`.
        arch: Option<Text>,
        /// The type of container that the machine must be, such as `lxd`.
        container: Option<Text>,
        /// The least number of CPU cores.
        cores: Option<u64>,
        /// In hundredths of an Amazon EC2 compute unit.
        cpu_power: Option<u64>,
        /// The cloud's id for the image to boot.
        image_id: Option<Text>,
        /// The cloud role for the machine, such as an AWS instance profile.
        instance_role: Option<Text>,
        /// The cloud's name for a size of machine, such as `m5.large`.
        instance_type: Option<Text>,
        /// `ipv4`, `ipv6` or `dual`.
        ip_family: Option<Text>,
        /// In MiB.
        mem: Option<u64>,
        /// In MiB.
        root_disk: Option<u64>,
        /// Where the root disk comes from, such as a storage pool. Its meaning depends on the cloud.
        root_disk_source: Option<Text>,
        /// Spaces that the machine must be in. A leading `^` names one that it must not be in.
        spaces: Option<Vec<Text>>,
        /// Tags that the machine must have in the cloud. A leading `^` names one that it must not have.
        tags: Option<Vec<Text>>,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Option<Text>,
        /// The machine must be in one of these.
        zones: Option<Vec<Text>>,
    }
    /// New constraints, for an application or for the model.
    struct SetConstraints {
        /// Its name. It is not used for a model's constraints.
        application: Text,
        constraints: Constraints,
    }
    /// A machine or an application, and the `series` or the base's `channel` that it moves to.
    struct UpdateChannelArg {
        tag: Entity,
        /// Accepts an operating system that the charms do not support.
        force: bool,
        /// The version of the operating system, such as `22.04`.
        channel: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// A new machine or container. One that hosts units needs the job `JobHostUnits`.
    struct AddMachineParams {
        constraints: Constraints,
        /// `JobHostUnits`, and on a controller's machine `JobManageModel`.
        jobs: Vec<Text>,
        /// The id of the machine to put a container on. It needs `container_type`.
        parent_id: Text,
        /// Such as `lxd`. Without `parent_id`, a new machine is added to host the container.
        container_type: Text,
        /// Set only for a machine that is already running, together with `nonce`.
        instance_id: Text,
        /// A value that the machine's agent must present when it logs in.
        nonce: Secret<Text>,
        /// Used only with `instance_id`.
        hardware_characteristics: HardwareCharacteristics,
        /// Used only with `instance_id`.
        addresses: Vec<Address>,
        /// `None` means the model's default.
        base: Option<Base>,
        disks: Vec<StorageDirective>, placement: Option<Placement>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Option<Text>,
    }
    /// What a machine has.
    struct HardwareCharacteristics {
        /// Such as `amd64` or `arm64`.
        arch: Option<Text>,
        /// In MiB.
        mem: Option<u64>,
        /// In MiB.
        root_disk: Option<u64>,
        /// Where the root disk comes from, such as a storage pool. Its meaning depends on the cloud.
        root_disk_source: Option<Text>,
        cpu_cores: Option<u64>,
        /// In hundredths of an Amazon EC2 compute unit.
        cpu_power: Option<u64>,
        tags: Option<Vec<Text>>, availability_zone: Option<Text>,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Option<Text>,
    }
    /// Which agent binaries to find.
    struct FindToolsParams {
        /// An exact release. If it is not set, `major` and `minor` are matched.
        number: Version,
        /// 0 matches any.
        major: i64,
        /// Such as `amd64` or `arm64`.
        arch: Text,
        /// Such as `ubuntu`.
        os_type: Text,
        /// Where agent binaries come from, such as `released` or `proposed`. By default, the model's setting.
        #[wire = "agentstream"] agent_stream: Text,
        /// -1 matches any.
        minor: i64,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// An archive of agent binaries.
    struct Tools {
        version: BinaryVersion, url: Text,
        /// In bytes.
        size: i64,
        /// In hexadecimal.
        sha256: Text,
    }
    /// The machine that a script is for, with the nonce that it was added with.
    struct ProvisioningScriptParams {
        machine_id: Text, nonce: Secret<Text>,
        /// Where the agent keeps its files. If empty, Juju's usual folder is used.
        data_dir: Text,
        /// Leaves out the commands that update and install packages.
        disable_package_commands: bool,
    }
}
