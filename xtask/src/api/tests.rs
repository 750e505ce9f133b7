//! Each test lists a small crate, as rustdoc describes it.

use std::fs;
use std::process::Command;

use super::items;
use super::listing::Listing;

fn listing(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rs"), source).unwrap();
    let output = Command::new("rustdoc")
        .args(["--edition=2024", "-Zunstable-options", "--output-format=json", "--out-dir"])
        .args([folder.path(), &folder.path().join("a.rs")])
        .env("RUSTC_BOOTSTRAP", "1")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let docs = serde_json::from_slice(&fs::read(folder.path().join("a.json")).unwrap()).unwrap();
    let mut listing = Listing::default();
    items::list(&docs, "a", &mut listing).unwrap();
    assert_eq!(Listing::parse(&listing.to_string()), listing);
    listing.to_string()
}

#[test]
fn a_member_has_the_type_and_the_bounds_of_its_block() {
    let source = "
        pub struct Bag<T>(Vec<T>);
        impl<T> Bag<T> { pub fn clear(&mut self) {} }
        impl<T: Ord> Bag<T> where T: Clone { pub fn sort(&mut self) {} }
        impl Bag<u8> { pub fn sum(&self) {} }
        impl<T: Default> Default for Bag<T> { fn default() -> Self { loop {} } }
        impl<'a, T: 'a + Copy> std::ops::Not for &'a Bag<T> { type Output = T; fn not(self) -> T { loop {} } }
    ";
    let expected = "\
a::Bag struct<T>
 impl Default where T: Default; Not for &'a Bag<T> where T: 'a + Copy
 Not for &'a Bag<T>: type Output = T
 fn clear(&mut self)
 fn sort(&mut self) where T: Clone + Ord
 fn sum(&self) for Bag<u8>
";
    assert_eq!(listing(source), expected);
}

#[test]
fn a_trait_lists_the_foreign_types_that_have_it() {
    let source = "
        pub trait Wire {}
        pub struct Text;
        struct Private;
        impl Wire for Text {}
        impl Wire for Private {}
        impl Wire for String {}
        impl Wire for bool {}
        impl<T: Wire> Wire for Vec<T> {}
        pub trait Output {}
        impl<T: Wire> Output for T {}
    ";
    let expected = "\
a::Output trait:
 impl Output for T where T: Wire
a::Text struct
 impl Wire
a::Wire trait:
 impl Wire for String; Wire for Vec<T> where T: Wire; Wire for bool
";
    assert_eq!(listing(source), expected);
}

#[test]
fn only_generated_setters_are_left_out_and_a_sample_keeps_them() {
    let with_setter = |name| {
        format!(
            "pub struct {name} {{ pub n: u8 }}
            impl {name} {{ #[doc = \"Sets `n`.\"] pub fn with_n(self, _: u8) -> Self {{ self }} }}"
        )
    };
    let records = "pub trait Record {} impl Record for Generated {} impl Record for RunParams {}";
    let listing = listing(&(["ByHand", "Generated", "RunParams"].map(with_setter).concat() + records));
    let has_setter: Vec<_> = listing
        .split("a::")
        .filter(|item| item.contains(" struct"))
        .map(|item| item.contains("fn with_n(self, u8)"))
        .collect();
    assert_eq!(has_setter, [true, false, true], "{listing}");
    assert!(!listing.contains("impl Record"), "{listing}");
}

#[test]
fn a_client_is_not_listed_among_the_types() {
    let source = "
        mod shop { pub struct Shop; pub struct Order; }
        pub mod facades { pub use crate::shop::Shop; }
        pub mod types { pub use crate::shop::*; use crate::facades::Shop; }
    ";
    assert_eq!(listing(source), "a::facades::Shop struct\na::types::Order struct\n");
}
