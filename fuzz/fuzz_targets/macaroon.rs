//! Macaroons, from a login's reply or a cookie. The reader is private, so it is compiled in from source.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/connection/auth/macaroon.rs"]
mod macaroon;

use macaroon::{Token, from_cookie, to_cookie};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    from_cookie(text);
    let Ok(values) = serde_json::from_str::<Vec<Value>>(text) else { return };
    let mut tokens = values.iter().filter_map(Token::parse);
    let Some(primary) = tokens.next() else { return };
    primary.third_party_caveats();
    let bound = primary.bind(tokens.collect());
    let stored = from_cookie(&to_cookie(&bound));
    assert_eq!(stored.map(|list| list.as_array().map(Vec::len)), Some(bound.as_array().map(Vec::len)));
});
