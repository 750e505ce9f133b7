use crate::prelude::*;

facade! {
    /// Looking resources up from a hook.
    pub ResourcesHookContext: model;

    v1 {
        read bulk fn get_resource_info(resource_names: [Text]) -> resources: [resource: Resource];
    }
}
