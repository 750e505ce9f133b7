use crate::prelude::*;

facade! {
    /// How a sidecar unit's pod announces its start and its end.
    #[wire = "CAASApplication"]
    pub CaasApplication: model;

    v1 {
        /// Finds or creates the unit that a new pod stands for, and returns its agent's configuration.
        fn unit_introduction(CaasUnitIntroductionArgs) -> result: CaasUnitIntroduction;
        /// Reports that a unit's agent was told to exit, and returns whether its pod will start again.
        #[error = "Error"]
        fn unit_terminating(tag: Tag) -> "WillRestart": bool;
    }

    struct CaasUnitIntroductionArgs { pod_name: Text, pod_uuid: Text }
    struct CaasUnitIntroduction { unit_name: Text, agent_conf: Secret<Bytes> }
}
