use crate::prelude::*;

facade! {
    /// Planning a bundle's deployment, and exporting a model as a bundle.
    pub Bundle: any;

    v1 {
        /// The steps that would deploy a bundle, with positional arguments. Any user may call it.
        #[error = "errors"]
        read fn get_changes(BundleChangesParams) -> changes: Vec<BundleChange>;
    }
    v2: v1 {
        /// The model as a bundle, in YAML. Needs `read` on the model. Juju 4.1 lists it but refuses it.
        read fn export_bundle(ExportBundleParams) -> result: Secret<Text>;
    }
    v3: v2 {}
    v4: v3 {
        /// The steps that would deploy a bundle, with named arguments. Any user may call it.
        #[error = "errors"]
        read fn get_changes_map_args(BundleChangesParams) -> changes: Vec<BundleChangesMapArgs>;
    }
    v5: v4 {}
    v6: v5 { change export_bundle { + include_charm_defaults, + include_series since "3.3.2" } }
    v8: v6 {
        remove get_changes;
        change export_bundle { - include_series }
    }

    /// What an exported bundle should include.
    struct ExportBundleParams {
        /// Also lists the options that have their default values.
        include_charm_defaults: Option<bool>,
        /// Writes series as well as bases, for older clients.
        include_series: Option<bool>,
    }
    /// One step, and the ids of those that must come before it.
    struct BundleChangesMapArgs {
        /// Such as `deploy-1`. Later steps refer to its result as `$deploy-1`.
        id: Text,
        /// What to do, such as `addCharm`, `deploy` or `addRelation`.
        method: Text,
        args: Secret<Map<Value>>,
        /// The ids of the steps that must come first.
        requires: Vec<Text>,
    }
}
