//! Bundles that are refused without a controller.

use std::fmt::Write;

use juju_api::ErrorKind;
use juju_api::bundle::{Bundle, BundleError};

use crate::operations::support::file_of;

#[test]
fn every_fault_is_reported_at_once_with_its_file_and_line() {
    let bundle = file_of(
        b"applications:
  db:
    charm: db
    optoins:
      password: hunter2
    num_units: 1
    to: [web]
  web:
    charm: web
    num_units: 2
    to:
    - db/0
    - lxd:7
",
    );
    let overlay = file_of(b"applications:\n  db: {options: {a: 'include-file://absent'}}\nrelations:\n- [web, bd]\n");
    let error = Bundle::read_with_overlays(bundle.path(), [overlay.path()]).unwrap_err();
    let faults = error.downcast_ref::<BundleError>().unwrap().faults();
    let expected = [
        (bundle.path(), 4, "did you mean `options`?"),
        (bundle.path(), 7, "db, web form a cycle"),
        (bundle.path(), 13, "machine 7, which is not in `machines`"),
        (overlay.path(), 2, "absent: there is no such file"),
        (overlay.path(), 4, "no application \"bd\""),
    ];
    for (file, line, words) in expected {
        assert!(
            faults.iter().any(|it| it.file == file && it.line == Some(line) && it.cause.contains(words)),
            "{words}: {error}"
        );
    }
    assert_eq!((faults.len(), error.kind()), (expected.len(), ErrorKind::InvalidInput));
    assert!(!format!("{error} {error:?}").contains("hunter2"));
}

#[test]
fn each_fault_names_its_cause() {
    let application = |fields: &str| format!("applications: {{db: {{charm: db, {fields}}}}}");
    let top = |lines: &str| format!("{}\n{lines}", application(""));
    let charm = |charm: &str| format!("applications: {{db: {{charm: '{charm}'}}}}");
    for (text, words) in [
        (String::new(), "no `applications`"),
        ("- a".to_owned(), "must be a map"),
        ("a: [".to_owned(), "invalid YAML"),
        ("a: &a [*a]".to_owned(), "alias"),
        ("applications: {db: }".to_owned(), "has no `charm`"),
        ("applications: {DB: {charm: db}}".to_owned(), "invalid application"),
        (charm("cs:db"), "Charm Store"),
        (charm("db-3"), "`revision: 3`"),
        (charm("charms/db"), "start a path with ./"),
        (charm("./absent"), "cannot read the charm"),
        (application("revision: 3"), "needs a `channel`"),
        (application("num_units: -1"), "whole number"),
        (application("num_units: 4000000000"), "limit of 100000 units"),
        (application("num_units: 1, scale: 1"), "not both"),
        (application("num-units: 1"), "did you mean `num_units`?"),
        (application("config: {a: hunter2}"), "did you mean `options`?"),
        (application("options: {a: [hunter2]}"), "needs a single value"),
        (application("options: {a=hunter2}"), "without `=`"),
        (application("to: [new]"), "more placements (1) than units (0)"),
        (application("num_units: 1, to: [lxd]"), "write lxd:new"),
        (application("num_units: 1, to: ['0/lxd/0']"), "is not a placement"),
        (application("num_units: 1, to: [db/0]"), "cycle"),
        (application("constraints: ram=1G"), "there is no \"ram\""),
        (application("series: jamy"), "not a known series"),
        (application("series: focal, base: ubuntu@22.04"), "different systems"),
        (application("storage: {data: '1,2,3,4'}"), "invalid storage"),
        (application("devices: {gpu: '0,gpu'}"), "invalid device"),
        (application("resources: {a: ./absent}"), "cannot read the resource"),
        (application("annotations: {a.b: c}"), "hold a dot"),
        (application("expose: maybe"), "true or false"),
        (application("expose: true, exposed-endpoints: {a: }"), "contradicts"),
        (application("exposed-endpoints: {a: {cidrs: [10.0.0.0/8]}}"), "takes only"),
        (application("exposed-endpoints: {a: {expose-to-cidrs: [10.0.0.0]}}"), "invalid CIDR"),
        (application("offers: {a: {endpoints: [b], acl: {ann: write}}}"), "no level of access"),
        (application("offers: {a: {}}"), "no `endpoints`"),
        (top("machines: {0: }"), "no unit is placed on machine 0"),
        (top("machines: {a: }"), "must be a number"),
        (top("bundle: k8s"), "only be `kubernetes`"),
        (top("relations: [[db]]"), "two ends"),
        (top("relations: [[db, db]]"), "itself"),
        (top("saas: {db: {url: a.b}}"), "both an application"),
        (top("saas: {far: {}}"), "needs the `url`"),
        (top("---\napplications: [db]"), "must be a map"),
    ] {
        let error = text.parse::<Bundle>().expect_err(&text).to_string();
        assert!(error.contains(words) && !error.contains("hunter2"), "{text}: {error}");
    }
}

#[test]
fn what_would_grow_without_bound_is_refused() {
    let mut laughs = "a0: &a0 [x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..20 {
        writeln!(laughs, "a{level}: &a{level} [{}]", vec![format!("*a{}", level - 1); 8].join(", ")).unwrap();
    }
    let large = file_of(&vec![b'#'; 9 << 20]);
    let includes: Vec<_> = (0..1000).map(|n| format!("o{n}: 'include-file://{}'", large.path().display())).collect();
    let includes = format!("applications: {{db: {{charm: db, options: {{{}}}}}}}", includes.join(", "));
    for (text, words) in
        [(laughs, "aliases"), ("#".repeat((8 << 20) + 1), "limit of 8 MiB"), (includes, "limit of 64 MiB")]
    {
        let error = Bundle::read(file_of(text.as_bytes()).path()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
