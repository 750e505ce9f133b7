use crate::prelude::*;

facade! {
    /// Planning a bundle's deployment, and exporting a model as a bundle.
    pub Bundle: any;

    v1 {
        /// The steps that would deploy a bundle, with positional arguments.
        #[error = "errors"]
        read fn get_changes(BundleChangesParams) -> changes: Vec<BundleChange>;
    }
    v2: v1 {
        /// The model as a bundle, in YAML.
        read fn export_bundle(ExportBundleParams) -> result: Secret<Text>;
    }
    v3: v2 {}
    v4: v3 {
        /// The steps that would deploy a bundle, with named arguments.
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
    struct ExportBundleParams { include_charm_defaults: Option<bool>, include_series: Option<bool> }
    /// One step, and the ids of those that must come before it.
    struct BundleChangesMapArgs { id: Text, method: Text, args: Secret<Map<Value>>, requires: Vec<Text> }
}
