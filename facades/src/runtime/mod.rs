//! The ordinary functions that every expansion of `facade!` calls.

mod amend;
mod call;
mod exchange;
mod extension;
mod handle;
mod info;
mod method;
mod negotiate;
mod output;
mod raw;
mod session;
mod watcher;

pub use call::Call;
pub use extension::{Extension, ExtensionInfo, Extensions, NewVersion};
pub use handle::{Facade, Handle};
pub use info::{
    Declared, ErrorForm, FacadeInfo, Form, Guard, MethodInfo, Pairs, Releases, Scope, Visitor, WatcherInfo,
};
pub use method::{Method, method};
pub use output::Output;
pub use raw::{RawCall, call_raw};
pub use session::{Attempt, Session, Sessions};
pub use watcher::{EventStream, FromEvents, WatchStart, Watcher};
