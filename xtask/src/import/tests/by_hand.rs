//! What an import does with the comments, choices and mistakes that people wrote.

use super::Project;
use crate::schema::sample::facade;

#[test]
fn an_old_form_that_somebody_removed_stays_removed() {
    let shop = r#"
    v1 { fn buy(item: Text); }
    v2: v1 {
        remove buy;
        #[wire = "Buy"]
        fn buy_order(Order);
    }
    struct Order { item: Text, gift: bool }
"#;
    let schema = facade("Shop", 2, &["Buy(Order)"], &["Order: item string, gift boolean"]);
    Project::shop(shop).import("3.1.2", &[schema]).assert_shop(shop);
}

#[test]
fn comments_inside_a_list_that_shrinks_are_kept() {
    let old = "
    v1 { fn open(); fn close(); fn sweep(); }
    v2: v1 { remove open, // always open
        close /* for /* good */ é */; }
    v3: v2 {
        remove /* nobody does */ sweep;
    }
";
    let methods = ["Close()", "Sweep()"];
    let schemas = [facade("Shop", 2, &methods, &[]), facade("Shop", 3, &methods, &[])];
    Project::shop(old).import("3.1.2", &schemas).assert_shop(
        "
    v1 { fn open(); fn close(); fn sweep(); }
    v2: v1 {
        // always open
        /* for /* good */ é */
        remove open;
    }
    v3: v2 {
        /* nobody does */
    }
",
    );
}

#[test]
fn comments_inside_a_change_that_is_rewritten_are_kept() {
    let shop = |change: &str| {
        format!(
            "\n    v1 {{\n        fn buy(Order);\n        {change}\n    }}\n    struct Order {{ item: Text, gift: bool }}\n"
        )
    };
    let old = shop("change buy {\n            - gift, // ignored on 2.9\n        }");
    let schema = facade("Shop", 1, &["Buy(Order)"], &["Order: item string, gift boolean"]);
    let new = shop("// ignored on 2.9\n        change buy { gift since \"3.1.2\" }");
    Project::shop(&old).import("3.1.2", &[schema]).assert_shop(&new);
}

#[test]
fn the_comments_around_a_block_stay_with_it() {
    let close = |version| [facade("Shop", version, &["Close()"], &[])];
    for comment in ["// Juju 2.9", "/* Juju 2.9 */"] {
        let old = format!("\n    // The first\n    // that was used.\n    v1 {{ fn close(); }} {comment}\n");
        let project = Project::shop(&old).import("3.1.2", &close(2));
        project.assert_shop(&format!("{old}    v2: v1 {{}}\n"));
        project.import("2.5", &close(0)).assert_shop(&format!(
            "
    v0 {{
        fn close();
    }}
    // The first
    // that was used.
    v1: v0 {{}} {comment}
    v2: v1 {{}}
"
        ));
    }
}

#[test]
fn a_reply_that_names_an_undeclared_struct_is_unresolved() {
    let schema = [facade("Shop", 1, &["Stock() Stock"], &["Stock: count integer"])];
    let shop = "\n    v1 { fn stock() -> Stock; }\n";
    let mut project = Project::shop(shop);
    assert_eq!(
        Project::shop(shop).import_all(&[crate::schema::sample::schema("3.1.2", &schema)]).unresolved,
        ["Shop v1 Stock: its reply names `Stock`, which is not declared; declare it, even as `struct Stock {}` \
          (sample.json)"]
    );
    let empty = Project::shop(&format!("{shop}    struct Stock {{}}\n"));
    empty.import("3.1.2", &schema).assert_shop(&format!("{shop}    struct Stock {{ count: i64 }}\n"));

    // One that is written outside `facade!` is left to `conform`.
    project.texts.insert("facades/src/values/stock.rs".into(), "pub struct Stock;".to_owned());
    project.import("3.1.2", &schema).assert_shop(shop);
}
