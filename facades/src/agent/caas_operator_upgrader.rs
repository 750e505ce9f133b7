use crate::prelude::*;

facade! {
    /// Upgrading operator pods.
    #[wire = "CAASOperatorUpgrader"]
    pub CaasOperatorUpgrader: model;

    v1 {
        fn upgrade_operator(KubernetesUpgradeArg);
    }

    struct KubernetesUpgradeArg { agent_tag: Tag, version: Version }
}
