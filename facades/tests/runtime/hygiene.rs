//! An expansion relies on nothing that is in scope where it stands.

#[allow(dead_code)]
mod shadowed {
    // A user's own items of these names must not be picked up.
    pub struct Option;
    pub struct Result;
    pub struct Vec;
    pub struct Some;
    pub struct None;
    pub struct Ok;
    pub struct Err;
    pub trait Into {}
    pub trait From {}

    // Not in `bare`: an enum needs `#[diagnostic]`, which `no_implicit_prelude` hides too.
    juju_api_facades::facade! {
        enum Currency { Euro, PoundSterling }
    }
}

#[allow(unused_imports)]
mod bare {
    #![no_implicit_prelude]

    use super::shadowed::*;

    ::juju_api_facades::facade! {
        pub Bank: controller;

        v1 {
            read bulk fn balances(names: [::std::string::String]) -> [Balance];
            fn pay(Balance);
            watch fn watch_rates() -> RateWatcher;
        }
        v2: v1 { change pay { + value } }

        struct Balance { value: u64, reader: bool, currency: super::shadowed::Currency }
    }

    ::juju_api_facades::facade! {
        pub watcher RateWatcher: any;

        v1 { fn next() -> rate: f64; fn stop(); }
    }
}

#[test]
fn a_facade_expands_without_the_prelude() {
    let balance = bare::Balance::default().with_value(3).with_currency(shadowed::Currency::PoundSterling);
    assert_eq!(bare::Bank::PAY.encode_params(&balance), r#"{"value":3,"currency":"pound-sterling"}"#);
}
