//! The wire types that are written by hand.

mod bytes;
mod config_map;
mod delta;
mod entity;
mod full_status;
mod macaroon;
mod map;
mod seconds;
mod secret;
mod server_error;
mod text;
mod timestamp;
mod version;
mod words;

pub use bytes::Bytes;
pub use config_map::ConfigMap;
pub use delta::{Delta, DeltaEntity};
pub use entity::Entity;
pub use macaroon::Macaroon;
pub use map::{Map, MapIntoIter, MapIter, MapKey};
pub use seconds::Seconds;
pub use secret::Secret;
pub use serde_json::Value;
pub use server_error::ServerError;
pub use text::Text;
pub use timestamp::Timestamp;
pub use version::{BinaryVersion, Version};
pub use words::{DeltaVerb, ErrorCode, Life, Status};
