use crate::prelude::*;

facade! {
    /// Fetching charms in the background.
    pub CharmDownloader: model;

    v1 {
        bulk fn download_application_charms(entities: [Entity]) -> [()];
        watch fn watch_applications_with_pending_charms() -> StringsWatcher;
    }
}
