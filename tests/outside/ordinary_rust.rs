//! Attributes, visibility and field types that a Rust programmer expects to work.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::net::IpAddr;

use juju_api::tags::{GroupTag, RoleTag, ServiceAccountTag, Tag, UnitTag};
use juju_api::types::Secret;
use juju_api::{ErrorKind, facade};
use juju_api_testing::Mock;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Priority {
    Low,
    #[default]
    Normal,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Courier {
    pin: String,
}

facade! {
    #[allow(non_snake_case)]
    pub Depot: any;

    v1 {
        fn ship(Parcel) -> Result<Parcel>;
        fn count(Numbers) -> Numbers;
        fn plot(Grid);
        fn CamelCase();
        #[deprecated = "use `ship`"]
        fn post(OldParcel);
        #[cfg(test)]
        pub(crate) fn reset() -> kept: bool;
        #[cfg(not(test))]
        fn reset(NoSuchType);
        #[cfg(not(test))]
        fn gone(NoSuchType);
    }
    v2: v1 {
        remove gone;
        change gone { + anything }
        change ship { + address.label.fragile }
    }
    #[cfg(not(test))]
    v3: v2 {}
    v4: empty { fn close(); }

    struct Parcel {
        weight: u16,
        #[flatten] address: Address,
        #[serde] courier: Option<Courier>,
        #[serde, not_secret] priority: Priority,
        #[serde] hops: Vec<IpAddr>,
        #[cfg(not(test))] missing: NoSuchType,
        #[cfg_attr(test, wire = "Note")] note: String,
    }
    #[derive(Clone, Eq)]
    struct Address { street: String, #[flatten] label: Label }
    #[derive(Debug, Eq, serde::Serialize)]
    struct Label { fragile: bool, door_code: Secret<String> }
    struct Numbers {
        a: i8, b: i16, c: isize, d: u8, e: u16, f: usize, ratio: f32,
        by_name: HashMap<String, u16>, by_unit: BTreeMap<UnitTag, Vec<i8>>,
    }
    struct Grid { #[serde] cells: BTreeMap<(u8, u8), bool> }
    #[deprecated]
    struct OldParcel { #[deprecated] weight: u32 }
    #[derive(Eq, Hash)]
    struct Members { group: GroupTag, role: RoleTag, account: ServiceAccountTag, other: Tag }
    #[derive(PartialOrd, Ord)]
    enum Size { Small, #[cfg(not(test))] Medium, #[deprecated] Huge, Large }
    #[cfg(not(test))]
    struct Absent { field: NoSuchType }
}

facade! {
    #[cfg(not(test))]
    pub Depot: any;
    v1 { fn gone(NoSuchType); }
}

facade! {
    #[deprecated]
    pub watcher OldWatcher: any;
    v1 { fn next() -> changes: Vec<String>; fn stop(); }

    #[deprecated]
    enum OldSize { Small }
}

facade! {
    #[deprecated]
    pub OldDepot: any;
    v1 { watch fn watch() -> OldWatcher; }
}

fn parcel() -> Parcel {
    let address =
        Address::default().with_street("High St").with_label(Label::default().with_door_code("4711".to_owned()));
    Parcel::default().with_weight(3).with_address(address).with_courier(Courier { pin: "0815".into() })
}

#[test]
fn a_false_cfg_removes_what_it_is_on() {
    assert_eq!(Depot::SHIP.versions(), [1, 2]);
    assert_eq!(Depot::CLOSE.versions(), [4]);
    assert!(Depot::RESET.decode_response(r#"{"kept":true}"#).unwrap());
    assert_eq!(Depot::SHIP.decode_params(r#"{"Note":"hi","missing":1}"#).unwrap().note, "hi");
    assert_eq!(Size::from("medium").as_str(), "medium");
    assert_eq!(format!("{:?}", Size::from("medium")), r#"Other("medium")"#);
}

#[test]
fn derives_are_added_to_those_of_the_macro() {
    assert_eq!(HashSet::from([Members::default(), Members::default()]).len(), 1);
    assert_eq!(BTreeSet::from([Size::Large, Size::Small]).first(), Some(&Size::Small));
}

#[test]
#[expect(deprecated, reason = "the setter of a deprecated field is deprecated")]
fn deprecated_items_still_work() {
    assert_eq!(OldParcel::default().with_weight(1).weight, 1);
}

mod visibility {
    mod private {
        juju_api::facade! {
            #[allow(dead_code)]
            pub(self) struct Ticket { row: u8 }
        }
    }

    mod public {
        juju_api::facade! {
            struct Ticket { seat: u8 }
        }
    }

    /// The name would be ambiguous if both globs had it.
    #[test]
    #[allow(unused_imports)]
    fn a_private_type_stays_in_its_module() {
        use private::*;
        use public::*;
        assert_eq!(Ticket::default().with_seat(4).seat, 4);
    }
}

#[test]
fn flattened_and_serde_fields_travel_both_ways() {
    let json = Depot::SHIP.encode_params(&parcel());
    let expected = json!({"weight": 3, "street": "High St", "door-code": "4711", "courier": {"pin": "0815"}, "priority": "NORMAL"});
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), expected);
    assert_eq!(Depot::SHIP.decode_params(&json).unwrap(), parcel());
    assert_eq!(Depot::SHIP.decode_response(&json).unwrap(), parcel());

    let reply = Depot::SHIP.decode_response(r#"{"Fragile":true,"priority":"LOW","hops":null,"new":1}"#).unwrap();
    assert_eq!((reply.address.label.fragile, reply.priority), (true, Priority::Low));
}

#[test]
fn a_serde_field_that_does_not_fit_is_named_but_not_quoted() {
    let error = Depot::SHIP.decode_response(r#"{"priority":"hunter2"}"#).unwrap_err().to_string();
    assert!(error.contains("at `priority`") && error.contains("Priority") && !error.contains("hunter2"), "{error}");
}

#[tokio::test]
async fn a_serde_field_that_cannot_be_serialized_sends_nothing() {
    let mock = Mock::new();
    mock.on(Depot::PLOT, |_| Ok(()));
    let depot: Depot = mock.connect().await.unwrap().facade().unwrap();
    let error = depot.plot(&Grid::default().with_cells([((1, 2), true)])).await.unwrap_err();
    assert_eq!((error.kind(), mock.received().len()), (ErrorKind::InvalidInput, 0));
    assert!(error.to_string().contains("cannot serialize"), "{error}");
}

#[tokio::test]
async fn flattened_fields_are_guarded_and_secrets_are_not_shown() {
    let mock = Mock::new();
    mock.on(Depot::SHIP, Ok).serve::<Depot>([1]);
    let depot: Depot = mock.connect().await.unwrap().facade().unwrap();
    let mut parcel = parcel();
    assert_eq!(depot.ship(&parcel).await.unwrap(), parcel);
    let shown = mock.received()[0].to_string();
    assert!(shown.contains("High St") && shown.contains("NORMAL"), "{shown}");
    assert!(!shown.contains("4711") && !shown.contains("0815"), "{shown}");

    parcel.address.label.fragile = true;
    assert_eq!(depot.ship(&parcel).await.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn every_number_and_the_standard_maps_travel_both_ways() {
    let json = r#"{"a":-128,"b":-300,"c":-1,"d":255,"e":65535,"f":7,"ratio":0.1,"by-name":{"a":1,"b":2,"c":3},"by-unit":{"unit-db-0":[1]}}"#;
    let numbers = Depot::COUNT.decode_response(json).unwrap();
    assert_eq!((numbers.a, numbers.e, numbers.ratio, numbers.by_name["b"]), (-128, 65535, 0.1, 2));
    assert_eq!(Depot::COUNT.encode_params(&numbers), json);
}

#[test]
fn a_number_that_does_not_fit_is_an_error() {
    for json in [r#"{"a":128}"#, r#"{"b":32768}"#, r#"{"d":256}"#, r#"{"e":65536}"#, r#"{"e":-1}"#, r#"{"f":1.5}"#] {
        let error = Depot::COUNT.decode_response(json).unwrap_err().to_string();
        assert!(error.contains("does not fit"), "{json}: {error}");
    }
}

#[test]
fn tags_of_other_kinds_parse() {
    let members = Members::default()
        .with_group("group-ops#member".parse::<GroupTag>().unwrap())
        .with_role(RoleTag::try_from("role-auditor".parse::<Tag>().unwrap()).unwrap())
        .with_account(ServiceAccountTag::new("ci@serviceaccount").unwrap())
        .with_other(Tag::of_kind("gadget", "7").unwrap());
    let expected = json!({
        "group": "group-ops#member", "role": "role-auditor", "account": "serviceaccount-ci@serviceaccount",
        "other": "gadget-7",
    });
    assert_eq!(json!(members), expected);
}
