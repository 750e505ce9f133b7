//! One small expansion, kept as text so that a reviewer sees what a change to the macro does.

use proc_macro2::{Ident, Span};
use quote::quote;

const EXPECTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/shop.expanded");

#[test]
fn a_small_facade_expands_as_recorded() {
    let declaration = quote! {
        /// Sells things.
        pub Shop: model;

        v1 { fn order(Order) -> total: u64; }
        v2: v1 { change order { + dry_run } }

        struct Order { dry_run: Option<bool> }
    };
    let expansion = super::expand_tokens(&Ident::new("juju_api", Span::call_site()).into(), declaration);
    let text = prettyplease::unparse(&syn::parse2(expansion).unwrap()).replace("juju_api::__private::", "rt::");
    if std::env::var_os("OVERWRITE").is_some() {
        std::fs::write(EXPECTED, &text).unwrap();
    }
    let expected = std::fs::read_to_string(EXPECTED).unwrap().replace("\r\n", "\n");
    assert!(text == expected, "run this test with OVERWRITE=1 and read the difference; it now expands to:\n{text}");
}
