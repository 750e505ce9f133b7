use crate::prelude::*;

facade! {
    /// Planning a bundle's deployment, and exporting a model as a bundle.
    pub Bundle: any;

    v1 {
        /// The steps that would deploy a bundle, with positional arguments.
        read fn get_changes(BundleChangesParams) -> BundleChangesResults;
    }
    v2: v1 {
        /// The model as a bundle, in YAML.
        read fn export_bundle(ExportBundleParams) -> result: Text;
    }
    v3: v2 {}
    v4: v3 {
        /// The steps that would deploy a bundle, with named arguments.
        read fn get_changes_map_args(BundleChangesParams) -> BundleChangesMapArgsResults;
    }
    v5: v4 {}
    v6: v5 { change export_bundle { + include_charm_defaults, + include_series since "3.3.2" } }
    v8: v6 {
        remove get_changes;
        change export_bundle { - include_series }
    }

    /// What an exported bundle should include.
    struct ExportBundleParams { include_charm_defaults: Option<bool>, include_series: Option<bool> }
    /// The steps that deploy a bundle, or else what is wrong with it.
    struct BundleChangesMapArgsResults { changes: Vec<BundleChangesMapArgs>, errors: Vec<Text> }
    /// One step, and the ids of those that must come before it.
    struct BundleChangesMapArgs { id: Text, method: Text, args: Map<Value>, requires: Vec<Text> }
}
