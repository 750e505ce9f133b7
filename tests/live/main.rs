//! Live state and waits, against a scripted controller in memory, on a paused clock.

#[path = "../common/mod.rs"]
mod common;

#[allow(dead_code)]
#[path = "../operations/shared/support/charm.rs"]
mod charm;
mod hooks;
mod stage;
mod support;

mod controller;
mod exporter;
mod large;
mod model;
mod recovery;
mod wait_cause;
mod wait_rules;
mod wait_timing;
