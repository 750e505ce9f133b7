use crate::prelude::*;

facade! {
    /// Refreshing image metadata from published sources.
    pub ImageMetadata: model;

    v3 {
        fn update_from_published_images();
    }
}
