use crate::prelude::*;

facade! {
    /// Checking whether newer revisions of charms exist.
    pub CharmRevisionUpdater: model;

    v2 {
        /// Asks the store for newer revisions of the deployed charms, and records them for the status to show.
        fn update_latest_revisions();
    }
}
