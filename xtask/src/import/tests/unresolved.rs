//! An import declares every method of a schema, or says which it could not and why.

use super::Project;
use crate::schema::sample::{facade, schema};

#[test]
fn a_method_that_cannot_be_declared_is_listed_and_the_others_are_declared() {
    let methods = ["Buy(string)", "Close()", "Open(Hours)", "Sell(integer)"];
    let schemas = [schema("3.1.2", &[facade("Shop", 1, &methods, &["Hours: from integer"])])];
    let project = Project::shop("\n    v1 {\n        fn close();\n    }\n").import_all(&schemas);
    project.assert_shop("\n    v1 {\n        fn close();\n        fn open(from: i64);\n    }\n");
    let [buy, sell] = project.unresolved.as_slice() else { panic!("{:#?}", project.unresolved) };
    assert!(buy.starts_with("Shop v1 Buy: `facade!` cannot say this method's shape"), "{buy}");
    assert!(sell.starts_with("Shop v1 Sell: "), "{sell}");
}

#[test]
fn a_release_between_two_forms_of_a_method_widens_the_one_that_fits() {
    let buy = |count: &str| [facade("Shop", 1, &["Buy(Order)"], &[&format!("Order: count {count}")])];
    let project = Project::shop("\n    v1 { fn buy(count: i64); }\n").import("4.0.12", &buy("string"));
    project.import("3.6.14", &buy("string")).import("3.1.2", &buy("integer")).assert_shop(
        r#"
    v1 {
        #[until = "3.1"]
        fn buy(count: i64);
        #[wire = "Buy", since = "3.6.14"]
        fn buy_v1(count: Text);
    }
"#,
    );
}

#[test]
fn an_old_release_lifts_the_guards_that_stood_only_for_want_of_proof() {
    let shop = |versions: &str| format!("\n{versions}\n    struct Order {{ item: Text, force: bool }}\n");
    let buy = |version| facade("Shop", version, &["Buy(Order)"], &["Order: item string, force boolean"]);
    let served = || schema("3.6.11", &[buy(2), buy(3), buy(4)]);
    let before = shop("    v1 { fn buy(Order); }\n    v2: v1 {}\n    v3: v2 {}\n    v4: v3 { change buy { + force } }");
    let project = Project::shop(&before).import_all(&[served()]).import_all(&[served(), schema("3.1.2", &[buy(2)])]);
    project.assert_shop(&shop(
        "    v1 { fn buy(Order); }\n    v2: v1 { change buy { + force } }\n    v3: v2 {}\n    v4: v3 {}",
    ));
}

#[test]
fn a_new_key_that_looks_secret_is_declared_secret_and_pointed_out() {
    let definitions = ["Order: item string, admin_password string, token-count integer", "Key: APIKey string"];
    let project = Project::shop("\n    v1 { fn buy(Order); }\n    struct Order { item: Text }\n")
        .import("3.1.2", &[facade("Shop", 2, &["Buy(Order)", "Unlock(Key)"], &definitions)]);
    let text = &project.texts[std::path::Path::new(super::SHOP)];
    for expected in ["admin_password: Secret<Text>", "token_count: i64", r#"fn unlock("APIKey": Secret<Text>)"#] {
        assert!(text.contains(expected), "{text}");
    }
    project.assert_asks("`Order.admin_password` looks secret");
    project.assert_asks("Shop `unlock`: `APIKey` looks secret");
}

#[test]
fn a_declared_key_that_looks_secret_and_is_not_marked_is_listed() {
    let schemas = [schema("3.1.2", &[facade("Shop", 1, &["Buy(Order)"], &["Order: admin-password string"])])];
    let project = Project::shop("\n    v1 { fn buy(admin_password: Text); }\n").import_all(&schemas);
    let [reason] = project.unresolved.as_slice() else { panic!("{:#?}", project.unresolved) };
    assert!(reason.contains("params.admin-password: holds a secret, but `Text` is not a `Secret`"), "{reason}");
}

#[test]
fn a_struct_under_a_key_is_written_as_the_macro_accepts_it() {
    let definitions = ["Args: target Address", "Address: host string, port integer"];
    let project = Project::shop("\n    v1 {}\n").import("3.1.2", &[facade("Shop", 1, &["Ship(Args)"], &definitions)]);
    let text = &project.texts[std::path::Path::new(super::SHOP)];
    assert!(text.contains(r#"fn ship("target": Address);"#), "{text}");
}
