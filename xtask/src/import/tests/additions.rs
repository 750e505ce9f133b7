//! What each kind of difference adds to a facade's file.

use serde_json::Value;

use super::Project;
use crate::schema::sample::facade;

const BUY: &str = "
    v1 {
        /// Buys.
        fn buy(Order); // by hand
    }

    /// What to buy.
    struct Order { item: Text, count: i64 }
";

fn buy(version: u32, fields: &str) -> Value {
    facade("Shop", version, &["Buy(OrderV9)"], &[&format!("OrderV9: {fields}")])
}

#[test]
fn a_schema_that_says_nothing_new_changes_nothing() {
    let project = Project::shop(BUY).import("3.1.2", &[buy(1, "item string, count integer")]);
    project.assert_shop(BUY);
    assert_eq!(project.decisions, "");
}

#[test]
fn a_new_version_is_written_as_its_differences() {
    let definitions = ["Order: item string, dry-run? boolean"];
    let project = Project::shop(BUY)
        .import("3.1.2", &[facade("Shop", 2, &["Buy(Order)", "Refund(Entities) ErrorResults"], &definitions)])
        .import("3.3.2", &[facade("Shop", 3, &["Refund(Entities) ErrorResults"], &[])])
        .import("3.6.14", &[facade("Shop", 4, &["Buy(Order)", "Refund(Entities) ErrorResults"], &definitions)]);
    project.assert_shop(
        "
    v1 {
        /// Buys.
        fn buy(Order); // by hand
    }
    v2: v1 {
        bulk fn refund(entities: [Entity]) -> [()];
        change buy { + dry_run, - count }
    }
    v3: v2 { remove buy; }
    v4: v3 { restore buy; }

    /// What to buy.
    struct Order { item: Text, count: i64, dry_run: Option<bool> }
",
    );
}

#[test]
fn a_field_that_comes_or_goes_within_a_version_is_bounded_by_release() {
    let project = Project::shop(BUY).import("3.1.2", &[buy(1, "item string, gift boolean")]);
    let change = "\n        change buy { count until \"2.9\", gift since \"3.1.2\" }\n    }";
    project.assert_shop(&BUY.replace("\n    }", change).replace("i64 }", "i64, gift: bool }"));
}

#[test]
fn a_field_of_an_older_release_is_bounded_the_other_way() {
    let project = Project::shop(BUY).import("2.8.11", &[buy(1, "item string, count integer, gift boolean")]);
    let change = "\n        change buy { gift until \"2.8\" }\n    }";
    project.assert_shop(&BUY.replace("\n    }", change).replace("i64 }", "i64, gift: bool }"));
}

#[test]
fn without_a_release_a_new_field_of_an_old_version_is_refused() {
    let project = Project::shop(BUY).import("", &[buy(1, "item string, count integer, gift boolean")]);
    let change = "\n        change buy { - gift }\n    }";
    project.assert_shop(&BUY.replace("\n    }", change).replace("i64 }", "i64, gift: bool }"));
    project.assert_asks("`gift` is on some releases only, so it is refused on all; pass `--release`");
}

#[test]
fn without_a_release_no_field_is_taken_from_an_old_version() {
    let (project, schema) = (Project::shop(BUY), [buy(1, "item string")]);
    assert_eq!(
        project.refusal("", &schema),
        "sample.json: Shop v1 `buy`: `count` is declared, but this release lacks it; \
         say which it is with `--release X.Y.Z`"
    );
    let change = "\n        change buy { count until \"2.9\" }\n    }";
    project.import("3.1.2", &schema).assert_shop(&BUY.replace("\n    }", change));
}

#[test]
fn without_a_release_a_new_version_is_added_and_its_release_is_asked_for() {
    let project = Project::shop(BUY).import("", &[buy(2, "item string, count integer")]);
    project.assert_shop(&BUY.replace("\n    }", "\n    }\n    v2: v1 {}"));
    project.assert_asks("sample.json: the table needs a release for its new versions");
}

#[test]
fn a_version_that_is_not_the_newest_in_its_file_proves_no_field() {
    let all = "item string, count integer, force boolean";
    let project = Project::shop(BUY).import("3.1.2", &[buy(1, all), buy(2, all), buy(3, all)]);
    let versions = "\n    }\n    v2: v1 {}\n    v3: v2 { change buy { + force } }";
    project.assert_shop(&BUY.replace("\n    }", versions).replace("i64 }", "i64, force: bool }"));
}

#[test]
fn a_guard_that_somebody_tightened_stays() {
    let strict = BUY.replace("\n    }", "\n        change buy { - count }\n    }");
    let project = Project::shop(&strict);
    let schemas = [crate::schema::sample::schema("2.9.43", &[buy(1, "item string, count integer")])];
    let outcome = super::import(&project.texts, &project.served, &schemas).unwrap();
    assert!(outcome.changed.keys().eq([std::path::Path::new(crate::table::PAGE)]));
}

#[test]
fn a_method_whose_type_changes_gets_a_sibling() {
    let project = Project::shop(BUY).import("3.1.2", &[buy(2, "item string, count string")]);
    project.assert_shop(
        r#"
    v1 {
        /// Buys.
        fn buy(Order); // by hand
    }
    v2: v1 {
        remove buy;
        #[wire = "Buy"]
        fn buy_v2(OrderV2);
    }

    /// What to buy.
    struct Order { item: Text, count: i64 }

    struct OrderV2 { item: Text, count: Text }
"#,
    );
    project.assert_asks("Shop v2 Buy: no longer fits `buy`, so it has a sibling");
}

#[test]
fn a_type_that_changes_within_a_version_splits_it_by_release() {
    let project = Project::shop(BUY).import("3.1.2", &[buy(1, "item string, count string")]);
    project.assert_shop(
        r#"
    v1 {
        /// Buys.
        #[until = "2.9"]
        fn buy(Order); // by hand
        #[wire = "Buy", since = "3.1.2"]
        fn buy_v1(OrderV1);
    }

    /// What to buy.
    struct Order { item: Text, count: i64 }

    struct OrderV1 { item: Text, count: Text }
"#,
    );
}

/// A key beside a list, parameters where there were none, and a result where there was only an error.
#[test]
fn an_unwrapped_form_that_cannot_say_everything_is_kept_beside_a_sibling() {
    let old = "
    v1 {
        bulk fn initiate_migration(specs: [Text]) -> [()];
        fn export_bundle() -> result: Text;
        bulk fn add_to_unit(storages: [Text]) -> [()];
    }
";
    let methods = ["InitiateMigration(Migrate) ErrorResults", "ExportBundle(Export) Bundle", "AddToUnit(Add) Added"];
    let definitions = [
        "Migrate: specs [string], dry-run? boolean",
        "Export: include-series boolean",
        "Bundle: result string, error? Error",
        "Add: storages [string]",
        "Added: results [AddedOne]",
        "AddedOne: result string, error? Error",
    ];
    Project::shop(old).import("3.1.2", &[facade("Shop", 1, &methods, &definitions)]).assert_shop(
        r#"
    v1 {
        bulk fn initiate_migration(specs: [Text]) -> [()];
        fn export_bundle() -> result: Text;
        bulk fn add_to_unit(storages: [Text]) -> [()];
        #[wire = "AddToUnit", since = "3.1.2"]
        bulk fn add_to_unit_v1(storages: [Text]) -> [result: Text];
        #[wire = "ExportBundle", since = "3.1.2"]
        fn export_bundle_v1(include_series: bool) -> result: Text;
        #[wire = "InitiateMigration", since = "3.1.2"]
        bulk fn initiate_migration_v1(Migrate) -> [()];
    }

    struct Migrate { specs: Vec<Text>, dry_run: Option<bool> }
"#,
    );
}

#[test]
fn a_sibling_that_joins_an_old_version_is_kept_from_its_old_releases() {
    let old = "\n    v1 { fn buy(item: Text); }\n";
    let both = "item string, dry-run boolean";
    let project = Project::shop(old).import("3.1.2", &[buy(2, both)]).import("3.6.11", &[buy(1, both), buy(2, both)]);
    project.assert_shop(
        r#"
    v1 {
        fn buy(item: Text);
        #[wire = "Buy"]
        #[since = "3.1.2"]
        fn buy_v2(Order);
    }
    v2: v1 {}

    struct Order { item: Text, dry_run: bool }
"#,
    );
}

#[test]
fn a_form_that_would_hide_failures_is_not_carried_over() {
    let project = Project::shop("\n    v1 { fn close(); }\n");
    let project = project.import("3.1.2", &[facade("Shop", 2, &["Close() ErrorResults"], &[])]);
    project.assert_shop(
        r#"
    v1 { fn close(); }
    v2: v1 {
        remove close;
        #[wire = "Close"]
        bulk fn close_v2() -> [()];
    }
"#,
    );
}

#[test]
fn an_older_version_takes_the_line_with_its_docs() {
    Project::shop(BUY).import("2.5", &[buy(0, "item string")]).assert_shop(
        "
    v0 {
        /// Buys.
        fn buy(Order); // by hand
    }
    v1: v0 { change buy { + count } }

    /// What to buy.
    struct Order { item: Text, count: i64 }
",
    );
}

#[test]
fn fields_are_added_after_comments_and_keys_gain_their_new_case() {
    let old = "
    v1 { fn stock() -> Stock; }
    struct Stock {
        /// In the back room too.
        count: i64 // not negative
    }
";
    let stock = facade("Shop", 1, &["Stock() Stock"], &["Stock: Count integer, since time"]);
    Project::shop(old).import("3.1.2", &[stock]).assert_shop(
        r#"
    v1 { fn stock() -> Stock; }
    struct Stock {
        /// In the back room too.
        #[also = "Count"] count: i64, // not negative
        since: Option<Timestamp>,
    }
"#,
    );
}
