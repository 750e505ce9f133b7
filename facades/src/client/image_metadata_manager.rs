use crate::prelude::*;

facade! {
    /// Custom metadata that tells a model which cloud images to boot.
    pub ImageMetadataManager: model;

    v1 {
        /// Deletes the metadata of images, by image id.
        bulk fn delete(image_ids: [Text]) -> [()];
        /// The metadata that matches a filter.
        read fn list(ImageMetadataFilter) -> result: Vec<CloudImageMetadata>;
        /// Stores metadata.
        bulk fn save(metadata: [CloudImageMetadataList]) -> [()];
        change list { series until "2.9" }
        change save { metadata.series until "2.9" }
    }

    /// Which image metadata to list. What is not set matches anything.
    struct ImageMetadataFilter {
        arches: Vec<Text>, region: Option<Text>, root_storage_type: Option<Text>, stream: Option<Text>,
        versions: Vec<Text>, virt_type: Option<Text>, series: Vec<Text>,
    }
    /// Image metadata that is stored together.
    struct CloudImageMetadataList { metadata: Vec<CloudImageMetadata> }
}
