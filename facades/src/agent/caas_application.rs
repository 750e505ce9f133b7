use crate::prelude::*;

facade! {
    /// How a sidecar unit's pod announces its start and its end.
    #[wire = "CAASApplication"]
    pub CaasApplication: model;

    v1 {
        fn unit_introduction(CaasUnitIntroductionArgs) -> result: CaasUnitIntroduction;
        #[error = "Error"]
        fn unit_terminating(tag: Tag) -> "WillRestart": bool;
    }

    struct CaasUnitIntroductionArgs { pod_name: Text, pod_uuid: Text }
    struct CaasUnitIntroduction { unit_name: Text, agent_conf: Secret<Bytes> }
}
