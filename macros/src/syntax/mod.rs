//! The language of `facade!`: its tree, its parser, and what the version differences add up to.
//!
//! Nothing here touches `proc_macro`, so `cargo xtask import` reads declarations with this same code.

pub mod ast;
mod attributes;
pub mod naming;
mod parse;
mod parse_method;
pub mod resolve;

pub use parse_method::argument_of;
