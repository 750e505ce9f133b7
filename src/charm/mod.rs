//! Charms and their resources, as files or bytes on this machine.
//!
//! [`Deploy::local`](crate::Deploy::local) and [`Refresh::local`](crate::Refresh::local) check a charm's file before
//! anything is sent, and then stream it to the controller. [`UploadProgress`] says how far that has got.
//!
//! ```no_run
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let deploy = juju_api::Deploy::local("shop.charm").on_progress(|upload| println!("{}/{}", upload.sent, upload.total));
//! model.deploy(deploy).await?;
//! # Ok(()) }
//! ```

mod archive;
mod base;
mod blob;
mod contents;
mod ignore;
mod lxd_profile;
mod metadata;
mod options;
mod pack;
mod progress;
mod resource;
mod zip;

pub(crate) use self::archive::Archive;
pub(crate) use self::base::{base_of, choose_base, same_base};
pub(crate) use self::blob::Blob;
pub(crate) use self::metadata::Metadata;
pub(crate) use self::options::{CharmOptions, CheckedOptions, charm_setters, read_config_file};
pub(crate) use self::progress::Observer;
pub use self::progress::UploadProgress;
pub(crate) use self::resource::{Prepared, Source};
pub(crate) use self::zip::zip_text;
