//! Each file in `mistakes/` holds one mistake in a `facade!`, beside the error that it must produce.
//!
//! After changing a message, run this test with `TRYBUILD=overwrite` and read the difference.

use std::process::Command;

#[test]
fn each_mistake_is_underlined_with_advice_on_how_to_fix_it() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/mistakes/*.rs");
    // These need types, so the compiler reports them, in words that change between its releases.
    let cargo = Command::new(env!("CARGO")).arg("--version").output().unwrap();
    if cargo.stdout.starts_with(concat!("cargo ", env!("CARGO_PKG_RUST_VERSION"), ".").as_bytes()) {
        cases.compile_fail("tests/mistakes/by_rustc/*.rs");
    }
}
