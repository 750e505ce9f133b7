use crate::prelude::*;

facade! {
    /// Looking resources up from a hook.
    pub ResourcesHookContext: model;

    v1 {
        /// The revision, size and fingerprint of each named resource of the caller's application.
        read bulk fn get_resource_info(resource_names: [Text]) -> resources: [resource: Resource];
    }
}
