//! Charms and their resources, as files on this machine.

mod archive;
mod base;
mod file;
mod metadata;
mod options;
mod progress;
mod resource;

pub(crate) use self::archive::Archive;
pub(crate) use self::base::{are_alike, base_of, choose_base};
pub(crate) use self::file::hex;
pub(crate) use self::metadata::Declared;
pub(crate) use self::options::{CharmOptions, CheckedOptions, charm_setters};
pub(crate) use self::progress::Observer;
pub use self::progress::UploadProgress;
pub(crate) use self::resource::{Prepared, Source};
pub(crate) use crate::compat::base_of_series;
pub(crate) use crate::names::charm_name;
