//! The runtime, driven through declarations of its own and a scripted transport.

mod calls;
mod hygiene;
mod script;
mod shop;
mod values;
mod versions;
mod watchers;
