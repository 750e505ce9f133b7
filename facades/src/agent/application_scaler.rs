use crate::prelude::*;

facade! {
    /// Keeping applications at their minimum number of units.
    pub ApplicationScaler: model;

    v1 {
        /// Adds units to each application that has fewer than its minimum.
        bulk fn rescale(entities: [Entity]) -> [()];
        /// Follows the names of applications that may have fewer units than their minimum.
        watch fn watch() -> StringsWatcher;
    }
}
