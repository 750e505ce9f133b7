//! The `facade!` macro. Use it through `juju-api`, which documents it.
