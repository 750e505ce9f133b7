use crate::prelude::*;

facade! {
    /// Steps that an agent takes after an upgrade.
    pub UpgradeSteps: model;

    v1 {
        /// Clears an error in a KVM machine's modification status.
        #[wire = "ResetKVMMachineModificationStatusIdle"]
        fn reset_kvm_machine_modification_status_idle(tag: Tag);
    }
    v2: v1 {
        /// Stores the state that unit agents kept in local files before an upgrade.
        bulk fn write_agent_state(args: [SetUnitStateArg]) -> [()];
        change write_agent_state { secret_state since "3.1.2" }
    }
}
