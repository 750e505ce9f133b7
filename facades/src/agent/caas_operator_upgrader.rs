use crate::prelude::*;

facade! {
    /// Upgrading operator pods.
    #[wire = "CAASOperatorUpgrader"]
    pub CaasOperatorUpgrader: model;

    v1 {
        /// Moves an agent's pod to the image of another release of Juju.
        fn upgrade_operator(KubernetesUpgradeArg);
    }

    struct KubernetesUpgradeArg { agent_tag: Tag, version: Version }
}
