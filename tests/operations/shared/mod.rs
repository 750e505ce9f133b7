//! Tests of `Controller` and `Model`, written once and run twice: on the fake controller by `cargo test`, and on
//! Juju's own servers by `cargo xtask interop`.
//!
//! Each of the two test programs has a `world` module with a `World` and the macro `in_every_world!`.
//! A test is an `async fn(&World)` that is listed in that macro. Its name may hold `only_3_6`, `not_2_9` and the like.

#[allow(dead_code, reason = "no one topic needs all of it")]
pub mod support;

mod access;
mod annotations;
mod applications;
mod bad_input;
mod deploy;
mod fast_forward;
mod flags;
mod inventory;
pub mod leaks;
mod live;
mod logs;
mod models;
mod offers;
mod refusals;
mod scenario;
mod secrets;
mod side_effects;
mod spaces;
mod status;
mod storage;
mod tasks;
mod truthful_results;
