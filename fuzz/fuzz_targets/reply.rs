//! A reply's envelope and the decoders, with `serde_json` as the judge of what is JSON.
#![no_main]

use std::sync::LazyLock;

use juju_api::types::Value;
use juju_api::{Method, Output, Wire};
use juju_api_facades::__private::{Visitor, from_json, visit};

type Check = Box<dyn Fn(&str) + Send + Sync>;

struct Checks(Vec<Check>);

impl Visitor for Checks {
    fn method<P: Wire + Default, R: Output>(&mut self, method: Method<P, R>) {
        self.0.push(Box::new(move |text| {
            if let Ok(params) = method.decode_params(text) {
                let again = method.decode_params(&method.encode_params(&params));
                again.unwrap_or_else(|error| panic!("{method} cannot read its own parameters: {error}"));
            }
            if let Ok(response) = method.decode_response(text) {
                let again = method.decode_response(&method.encode_response(&response));
                again.unwrap_or_else(|error| panic!("{method} cannot read its own response: {error}"));
            }
        }));
    }
}

static CHECKS: LazyLock<Checks> = LazyLock::new(|| {
    let mut checks = Checks(Vec::new());
    visit(&mut checks);
    checks
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choice, rest)) = input.split_first_chunk() else { return };
    let Ok(text) = str::from_utf8(rest) else { return };
    CHECKS.0[usize::from(u16::from_le_bytes(*choice)) % CHECKS.0.len()](text);
    // Like Go, we take some things that `serde_json` refuses, such as half of a surrogate pair.
    if let Ok(theirs) = serde_json::from_str::<Value>(text) {
        assert_eq!(from_json::<Value>(text).unwrap(), theirs);
    }
});
