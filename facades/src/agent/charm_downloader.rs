use crate::prelude::*;

facade! {
    /// Fetching charms in the background.
    pub CharmDownloader: model;

    v1 {
        /// Fetches each application's charm into the controller, if it is not there yet.
        bulk fn download_application_charms(entities: [Entity]) -> [()];
        /// Follows the applications whose charms have yet to be fetched.
        watch fn watch_applications_with_pending_charms() -> StringsWatcher;
    }
}
