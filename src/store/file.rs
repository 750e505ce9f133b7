//! Reads the store's files.

use super::StoreError;
use crate::yaml;

pub(super) type Document = yaml::Document<StoreError>;
pub(super) type Entry<'a> = yaml::Entry<'a, StoreError>;
