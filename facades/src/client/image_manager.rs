use crate::prelude::*;

facade! {
    /// The machine images that a Juju 2 controller has cached.
    pub ImageManager: model;

    v2 {
        /// Deletes cached images. Needs `superuser`.
        bulk fn delete_images(images: [ImageSpec]) -> [()];
        /// The cached images that match one filter, or all of them if none is given. Needs `superuser`.
        read fn list_images(images: [ImageSpec]) -> result: Vec<CachedImage>;
    }

    /// Which cached images are meant.
    struct ImageSpec {
        /// The type of container that it is for, such as `lxd`.
        kind: Text,
        /// Such as `amd64` or `arm64`.
        arch: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// An image that the controller has cached.
    struct CachedImage {
        /// The type of container that it is for, such as `lxd`.
        kind: Text,
        /// Such as `amd64` or `arm64`.
        arch: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
        url: Text, created: Option<Timestamp>,
    }
}
