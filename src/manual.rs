//! Compiles the samples in the manual's pages as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(#[doc = include_str!(concat!("../", $path))] mod $name {})*
    };
}

pages! {
    facade_macro: "docs/macro.md",
    store: "docs/store.md",
}
