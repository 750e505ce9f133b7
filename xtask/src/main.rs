//! Commands for contributors, run as `cargo xtask COMMAND`.

fn main() {}
