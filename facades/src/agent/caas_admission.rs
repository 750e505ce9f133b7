use crate::prelude::*;

facade! {
    /// What the admission webhook of a Kubernetes model needs.
    #[wire = "CAASAdmission"]
    pub CaasAdmission: model;

    v1 {
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        read fn controller_config() -> config: ConfigMap;
    }
}
