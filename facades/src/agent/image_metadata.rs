use crate::prelude::*;

facade! {
    /// Refreshing image metadata from published sources.
    pub ImageMetadata: model;

    v3 {
        /// Does nothing. Old agents call it to refresh the metadata of cloud images.
        fn update_from_published_images();
    }
}
