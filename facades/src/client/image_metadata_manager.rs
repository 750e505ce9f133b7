use crate::prelude::*;

facade! {
    /// Custom metadata that tells a model which cloud images to boot.
    pub ImageMetadataManager: model;

    v1 {
        /// Deletes the metadata of images, by image id. Needs `superuser`.
        bulk fn delete(image_ids: [Text]) -> [()];
        /// The metadata that matches a filter. Needs `superuser`.
        read fn list(ImageMetadataFilter) -> result: Vec<CloudImageMetadata>;
        /// Stores metadata. Needs `superuser`.
        bulk fn save(metadata: [CloudImageMetadataList]) -> [()];
        change list { series until "2.9", versions since "2.9.43" }
        change save { metadata.series until "2.9" }
    }

    /// Which image metadata to list. What is not set matches anything.
    struct ImageMetadataFilter {
        arches: Vec<Text>, region: Option<Text>,
        /// Such as `ebs`.
        root_storage_type: Option<Text>,
        /// Such as `released` or `daily`.
        stream: Option<Text>,
        /// Versions of the operating system, such as `22.04`.
        versions: Vec<Text>,
        /// The kind of virtualisation, such as `kvm`, `hvm` or `virtual-machine`.
        virt_type: Option<Text>,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Vec<Text>,
    }
    /// Image metadata that is stored together.
    struct CloudImageMetadataList { metadata: Vec<CloudImageMetadata> }
}
