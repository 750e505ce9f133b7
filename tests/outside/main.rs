//! `facade!` as another crate uses it. `.ci/package` also runs these tests from a crate outside the workspace, so they
//! use only public names.

#![deny(warnings)]

mod extensions;
mod ordinary_rust;
