use crate::prelude::*;

facade! {
    /// The machine images that a Juju 2 controller has cached.
    pub ImageManager: model;

    v2 {
        /// Deletes cached images.
        bulk fn delete_images(images: [ImageSpec]) -> [()];
        /// The cached images that match one filter, or all of them if none is given.
        read fn list_images(images: [ImageSpec]) -> result: Vec<CachedImage>;
    }

    /// Which cached images are meant.
    struct ImageSpec { kind: Text, arch: Text, series: Text }
    /// An image that the controller has cached.
    struct CachedImage { kind: Text, arch: Text, series: Text, url: Text, created: Option<Timestamp> }
}
