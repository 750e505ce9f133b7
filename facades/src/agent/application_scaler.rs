use crate::prelude::*;

facade! {
    /// Keeping applications at their minimum number of units.
    pub ApplicationScaler: model;

    v1 {
        bulk fn rescale(entities: [Entity]) -> [()];
        watch fn watch() -> StringsWatcher;
    }
}
