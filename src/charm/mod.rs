//! Charms and their resources, as files on this machine.

mod archive;
mod base;
mod file;
mod metadata;
mod options;
mod progress;
mod resource;

pub(crate) use self::archive::Archive;
pub(crate) use self::base::{are_alike, base_of, base_of_series, choose_base, series_of};
pub(crate) use self::metadata::Declared;
pub(crate) use self::options::{CharmOptions, CheckedOptions, charm_name, charm_setters};
pub(crate) use self::progress::Observer;
pub use self::progress::UploadProgress;
pub(crate) use self::resource::{Prepared, Source};
