//! Recording a conversation with a controller, and playing it back.

mod difference;
mod entry;
mod file;
mod player;
mod recorder;
mod scrub;
mod tape;

pub use player::Replay;
pub use recorder::Recorder;
