use crate::prelude::*;

facade! {
    /// A model's configuration, default constraints and secret backend.
    pub ModelConfig: any;

    v1 {
        /// The model's configuration, with the source of each value. Needs `read` on the model.
        read fn model_get() -> config: Map<ConfigValue>;
        /// Sets keys of the model's configuration. Needs `write` on the model. Keys that hold secrets need `admin`, and
        /// logging at `TRACE` needs `superuser`.
        fn model_set(config: Map<Value>);
        /// Puts keys of the model's configuration back to their defaults. Needs `write` on the model.
        fn model_unset(keys: [Text]);
        /// The model's level of support. Any user of the model may call it.
        #[wire = "SLALevel"]
        read fn sla_level() -> result: Text;
        /// Sets the model's level of support. Needs `write` on the model.
        #[wire = "SetSLALevel"]
        fn set_sla_level(ModelSla);
    }
    v2: v1 {
        /// The next number that the model will give a machine, each application's units, and so on. Needs `read` on the
        /// model.
        read fn sequences() -> sequences: Map<i64>;
    }
    v3: v2 {
        /// The model's default constraints. Needs `read` on the model.
        read fn get_model_constraints() -> constraints: Constraints;
        /// Replaces the model's default constraints. `application` is not used. Needs `write` on the model.
        fn set_model_constraints(SetConstraints);
        change set_model_constraints { constraints.image_id since "3.3.2" }
    }
    v4: v3 {
        remove sla_level, set_sla_level;
        /// The name of the backend that holds the model's new secrets. Needs `read` on the model.
        read fn get_model_secret_backend() -> result: Text;
        /// Chooses the backend for the model's secrets. Needs `write` on the model.
        fn set_model_secret_backend(secret_backend_name: Text);
        change set_model_constraints { + constraints.image_id, + constraints.ip_family since "4.1" }
    }
}
