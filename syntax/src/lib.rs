//! The language of `facade!`: its tree, its parser, and what the version differences add up to.
//!
//! It is a crate so that `cargo xtask import` reads declarations with the macro's own code. None of it is covered by
//! semver: use `juju-api`.

#![doc(hidden)]

pub mod ast;
mod attributes;
pub mod cfg;
pub mod naming;
mod parse;
mod parse_method;
mod parse_types;
pub mod resolve;

pub use attributes::RustAttributes;
pub use parse_method::argument_of;
