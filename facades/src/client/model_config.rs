use crate::prelude::*;

facade! {
    /// A model's configuration, default constraints and secret backend.
    pub ModelConfig: any;

    v1 {
        /// The model's configuration, with the source of each value.
        read fn model_get() -> config: Map<ConfigValue>;
        /// Sets keys of the model's configuration.
        fn model_set(config: Map<Value>);
        /// Puts keys of the model's configuration back to their defaults.
        fn model_unset(keys: [Text]);
        /// The model's level of support.
        #[wire = "SLALevel"]
        read fn sla_level() -> result: Text;
        /// Sets the model's level of support.
        #[wire = "SetSLALevel"]
        fn set_sla_level(ModelSla);
    }
    v2: v1 {
        /// The next number that the model will give a machine, each application's units, and so on.
        read fn sequences() -> sequences: Map<i64>;
    }
    v3: v2 {
        /// The model's default constraints.
        read fn get_model_constraints() -> constraints: Constraints;
        /// Replaces the model's default constraints. `application` is not used.
        fn set_model_constraints(SetConstraints);
        change set_model_constraints { constraints.image_id since "3.3.2" }
    }
    v4: v3 {
        remove sla_level, set_sla_level;
        /// The name of the backend that holds the model's new secrets.
        read fn get_model_secret_backend() -> result: Text;
        /// Chooses the backend for the model's secrets.
        fn set_model_secret_backend(secret_backend_name: Text);
        change set_model_constraints { + constraints.image_id, + constraints.ip_family since "4.1" }
    }
}
