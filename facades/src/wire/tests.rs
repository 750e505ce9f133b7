//! The reader against `serde_json`, on generated texts.

use fastrand::Rng;
use serde_json::{Value, json};

use super::from_json;

fn text(rng: &mut Rng) -> String {
    let letters = ['a', 'z', ' ', '"', '\\', '/', '\n', '\u{1}', '\u{8}', '\u{c}', '#', ']', 'é', '☃', '🦀'];
    (0..rng.usize(..24)).map(|_| letters[rng.usize(..letters.len())]).collect()
}

fn value(rng: &mut Rng, depth: u32) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 8 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 => rng.i64(..).into(),
        3 => rng.u64(..).into(),
        4 => (f64::from(rng.i32(..)) / 8.0).into(),
        5 => text(rng).into(),
        6 => (0..rng.usize(..5)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.usize(..5)).map(|_| (text(rng), value(rng, depth - 1))).collect(),
    }
}

#[test]
fn reads_what_serde_json_writes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let expected = value(&mut rng, 3);
        for written in [format!("{expected}\n"), format!("{expected:#}")] {
            assert_eq!(from_json::<Value>(&written).unwrap(), expected, "{written}");
        }
    }
}

#[test]
fn agrees_with_serde_json_on_damaged_texts() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let mut letters: Vec<char> = json!([value(&mut rng, 2)]).to_string().chars().collect();
        let at = rng.usize(..letters.len());
        match rng.u8(..3) {
            0 => letters.truncate(at),
            1 => drop(letters.remove(at)),
            _ => letters[at] = rng.choice("\"\\{}[],:-.en0é".chars().collect::<Vec<_>>()).unwrap(),
        }
        let damaged: String = letters.into_iter().collect();
        assert_eq!(from_json::<Value>(&damaged).ok(), serde_json::from_str(&damaged).ok(), "{damaged}");
    }
}

#[test]
fn reads_surrogates_as_go_does() {
    assert_eq!(from_json::<String>(r#""\ud83e\udd80 \ud83e \udd80\u003c""#).unwrap(), "🦀 \u{fffd} \u{fffd}<");
}

#[test]
fn refuses_deep_nesting_even_in_what_it_skips() {
    let deep = "[".repeat(1_000_000);
    for error in [from_json::<Value>(&deep).unwrap_err(), from_json::<()>(&format!("{{\"a\":{deep}")).unwrap_err()] {
        assert!(error.to_string().ends_with("nested more than 128 levels deep"));
    }
}

#[test]
fn the_last_of_equal_keys_wins_even_if_it_is_null() {
    assert_eq!(from_json::<Value>(r#"{"a":{"b":1},"a":null}"#).unwrap(), serde_json::json!({"a": null}));
}

#[test]
fn numbers_are_the_same_on_both_sides_of_the_short_cut() {
    let numbers = [0, 7, 999_999_999, 1_000_000_000, 4_294_967_296, -1, i64::MAX];
    assert_eq!(from_json::<Vec<i64>>(&serde_json::to_string(&numbers).unwrap()).unwrap(), numbers);
    assert_eq!(from_json::<Vec<f64>>("[12,1.5,2e3]").unwrap(), [12.0, 1.5, 2000.0]);
    assert!(from_json::<Vec<i32>>("[2147483648]").is_err() && from_json::<Vec<u64>>("[1.5]").is_err());
}
