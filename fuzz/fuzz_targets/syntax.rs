//! Tags, constraints and the other small syntaxes. What parses must print as text that parses to the same.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use juju_api::tags::Tag;
use juju_api::types::{
    Base, BinaryVersion, Channel, Constraints, OfferUrl, Placement, RelationEnd, StorageDirective, Timestamp, Version,
};

fn check<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().unwrap(), value, "printed as {value}"),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

const CHECKS: [fn(&str); 11] = [
    check::<Tag>,
    check::<Constraints>,
    check::<Base>,
    check::<Channel>,
    check::<OfferUrl>,
    check::<Placement>,
    check::<RelationEnd>,
    check::<StorageDirective>,
    check::<Timestamp>,
    check::<Version>,
    check::<BinaryVersion>,
];

libfuzzer_sys::fuzz_target!(|text: &str| CHECKS.iter().for_each(|check| check(text)));
