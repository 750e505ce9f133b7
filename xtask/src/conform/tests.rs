//! Each test compiles a declaration with one mistake in it.

use juju_api_facades::__private::Declared;

use super::check::check;
use super::compiled::Reflection;
use crate::schema::Schema;
use crate::schema::sample::{facade, schema};
use crate::served::Served;
use crate::source::{self, Source};

/// Version 2 is the newest in no file. `dry-run` comes with version 3, and `note` with a later release of it.
fn schemas() -> [Schema; 3] {
    let shop = |version, more: &str| {
        let order = format!("Order: unit-tag string, password string, count integer, line Line{more}");
        let methods = ["Buy(Order)", "Close()"];
        facade("Shop", version, &methods[..if version < 3 { 2 } else { 1 }], &[&order, "Line: name string"])
    };
    [
        schema("3.6.14", &[shop(3, ", dry-run boolean, note string")]),
        schema("3.1.2", &[shop(2, ", dry-run boolean"), shop(3, ", dry-run boolean")]),
        schema("2.9.43", &[shop(1, "")]),
    ]
}

fn report<F: Declared>(schemas: &[Schema]) -> String {
    let mut reflection = Reflection::default();
    F::visit(&mut reflection);
    let mut served = Served::default();
    served.add(&self::schemas());
    check(&reflection.api, &served, schemas).to_string()
}

/// The report on a declaration with these versions, or with these first fields of its `Order`.
macro_rules! report {
    (versions { $($versions:tt)* }) => {
        report!({ $($versions)* } { unit_tag: UnitTag, password: Secret<Text>, count: i64, line: Item } &schemas())
    };
    (fields { $($fields:tt)* } $($schemas:expr)?) => {
        report!({
            v1 { fn buy(Purchase); fn close(); }
            v2: v1 {}
            v3: v2 { remove close; change buy { + dry_run, + note since "3.6.14" } }
        } { $($fields)* } [$($schemas,)? &schemas()[..]][0])
    };
    ({ $($versions:tt)* } { $($fields:tt)* } $schemas:expr) => {{
        #[allow(dead_code, unused_imports)]
        mod declared {
            use juju_api_facades::{tags::*, types::*};
            juju_api_facades::facade! {
                pub Shop: model;
                $($versions)*
                struct Purchase { $($fields)*, dry_run: bool, note: Text }
                struct Item { name: Text }
            }
        }
        report::<declared::Shop>($schemas)
    }};
}

#[track_caller]
fn assert_reports(report: &str, mismatch: &str, count: &str) {
    assert!(report.lines().any(|line| line.starts_with(mismatch)), "{report}");
    assert_eq!(report.lines().last(), Some(count), "{report}");
}

#[test]
fn a_right_declaration_conforms_whatever_its_types_are_called() {
    let report = report!(fields { unit_tag: UnitTag, password: Secret<Text>, count: i64, line: Item });
    assert_eq!(report, "5 of 5 methods conform");
}

#[test]
fn it_conforms_to_each_file_alone_too() {
    let report = report!(fields { unit_tag: UnitTag, password: Secret<Text>, count: i64, line: Item } &schemas()[1..2]);
    assert_eq!(report, "3 of 3 methods conform");
}

#[test]
fn a_wrong_key_is_caught() {
    let report = report!(fields { unit_tag: UnitTag, password: Secret<Text>, amount: i64, line: Item });
    let mismatch = "Shop v1 Buy: `buy`: params.count: the schema has this key, but it is not declared (sample.json)";
    assert_reports(&report, mismatch, "2 of 5 methods conform");
}

#[test]
fn a_key_in_the_wrong_case_is_caught() {
    let report =
        report!(fields { unit_tag: UnitTag, password: Secret<Text>, #[wire = "Count"] count: i64, line: Item });
    assert_reports(&report, "Shop v1 Buy: `buy`: params.count: declared as `Count`", "2 of 5 methods conform");
}

#[test]
fn a_wrong_type_is_caught() {
    let report = report!(fields { unit_tag: UnitTag, password: Secret<Text>, count: Text, line: Item });
    let mismatch = "Shop v3 Buy: `buy`: params.count: declared as `Text`, but should be `i64`";
    assert_reports(&report, mismatch, "2 of 5 methods conform");
}

#[test]
fn weak_types_are_caught() {
    let report = report!(fields { unit_tag: Text, password: Text, count: i64, line: Value });
    for what in [
        "unit-tag: declared as `Text`, but should be `UnitTag`",
        "password: holds a secret, but `Text` is not a `Secret`",
        "line: declared as `Value`, but should be `Line`",
    ] {
        assert_reports(&report, &format!("Shop v1 Buy: `buy`: params.{what}"), "2 of 5 methods conform");
    }
}

#[test]
fn the_wrong_enum_is_caught() {
    #[allow(dead_code)]
    mod declared {
        use juju_api_facades::types::{Life, Status};
        juju_api_facades::facade! {
            pub Shop: model;
            v1 { fn right() -> life: Life; fn wrong() -> life: Status; }
        }
    }
    let shop = facade("Shop", 1, &["Right() State", "Wrong() State"], &["State: life string"]);
    let mismatch = "Shop v1 Wrong: `wrong`: reply.life: declared as `Status`, but should be `Life`";
    assert_reports(&report::<declared::Shop>(&[schema("2.9.43", &[shop])]), mismatch, "1 of 2 methods conform");
}

#[test]
fn a_missing_method_and_a_missing_version_are_caught() {
    let report = report!(versions {
        v1 { fn buy(Purchase); }
        v3: v1 { change buy { + dry_run, + note since "3.6.14" } }
    });
    assert_reports(&report, "Shop v1 Close: the method is not declared", "2 of 5 methods conform");
    assert_reports(&report, "Shop v2: this version is not declared", "2 of 5 methods conform");
}

#[test]
fn a_missing_guard_and_a_missing_bound_are_caught() {
    let report = report!(versions {
        v1 { fn buy(Purchase); fn close(); }
        v2: v1 {}
        v3: v2 { remove close; change buy { + note } }
    });
    assert_reports(&report, "Shop v1 Buy: `buy`: `dry_run` would be ignored", "3 of 5 methods conform");
    assert_reports(&report, "Shop v3 Buy: `buy`: `note` would be ignored", "3 of 5 methods conform");
}

#[test]
fn claims_that_no_schema_bears_out_are_caught() {
    let report = report!(versions {
        v1 { fn buy(Purchase); fn close(); change buy { - note } }
        v2: v1 { change buy { + dry_run } }
        v3: v2 {}
    });
    for mismatch in [
        "Shop v2 Buy: `buy`: v1 lacks `dry_run`, and no schema proves that v2 has it",
        "Shop v3 Buy: `buy`: `note` is in the schema, but a guard refuses it",
        "Shop v3 Close: no schema has it",
    ] {
        assert_reports(&report, mismatch, "3 of 5 methods conform");
    }
}

/// `import` reads the source and `conform` the expansion. This also finds a file that the catalog lacks.
#[test]
fn the_source_says_what_was_compiled() {
    let mut compiled = Reflection::default();
    juju_api_facades::__private::visit(&mut compiled);
    let source = Source::parse(&source::read(crate::workspace()).unwrap()).unwrap().api;
    assert!(source.facades.keys().eq(compiled.api.facades.keys()));
    for (name, facade) in &source.facades {
        assert_eq!(*facade, compiled.api.facades[name], "{name}");
    }
    for (name, fields) in &compiled.api.structs {
        assert_eq!(*fields, source.structs[name], "{name}");
    }
}
