use crate::prelude::*;

facade! {
    /// Checking whether newer revisions of charms exist.
    pub CharmRevisionUpdater: model;

    v2 {
        fn update_latest_revisions();
    }
}
