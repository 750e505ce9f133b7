use crate::prelude::*;

facade! {
    /// What the admission webhook of a Kubernetes model needs.
    #[wire = "CAASAdmission"]
    pub CaasAdmission: model;

    v1 {
        /// The addresses and CA certificate of the controller that hosts each model.
        #[wire = "ControllerAPIInfoForModels"]
        read bulk fn controller_api_info_for_models(entities: [Entity]) -> [ControllerApiInfoResult];
        /// The settings of the controller as a whole, by key.
        read fn controller_config() -> config: ConfigMap;
    }
}
