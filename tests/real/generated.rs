//! Seeded text that is near a syntax, and the comparison of our parser with Juju's on it.

use serde_json::{Value, json};

use crate::server::server;

const INPUTS: usize = 4000;
const SEED: u64 = 17070;

/// The pieces that damage is made of: every separator of every syntax, and what lies between them.
const PIECES: &[&str] = &[
    "-", "/", ":", ".", "_", "@", "+", "#", " ", ",", "=", "^", "%", "%5f", "\\ ", "\t", "\n", "0", "1", "7", "00",
    "12", "a", "f", "z", "db", "A", "G", "M", "B", "lxd", "local", "edge", "é", "",
];

/// Inputs made from `samples` by cutting, splicing and inserting.
fn near(samples: &[&str]) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let mut inputs: Vec<String> = samples.iter().map(|sample| sample.to_string()).collect();
    while inputs.len() < INPUTS {
        let mut text: Vec<char> = rng.choice(samples).unwrap().chars().collect();
        for _ in 0..rng.usize(1..=3) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..=2));
            match rng.u8(..8) {
                0 => text.truncate(start),
                1 => {
                    let other = rng.choice(samples).unwrap();
                    text.splice(start.., other.chars().skip(rng.usize(..=other.len())));
                }
                2 => drop(text.splice(start..end, [rng.digit(16)])),
                _ => drop(text.splice(start..end, rng.choice(PIECES).unwrap().chars())),
            }
        }
        inputs.push(text.into_iter().collect());
    }
    inputs
}

/// What each side made of one input; `None` is a refusal.
#[derive(Debug)]
pub struct Readings<'a> {
    pub text: &'a str,
    pub ours: Option<Value>,
    pub jujus: Option<Value>,
}

/// Fails unless both sides read every input alike, save where the difference is `intended`.
pub fn compare(
    parser: &str,
    samples: &[&str],
    ours: impl Fn(&str) -> Option<Value>,
    intended: impl Fn(&Readings) -> bool,
) {
    let inputs = near(samples);
    let answer = server().ask("parse", json!({"Parser": parser, "Inputs": inputs})).unwrap();
    let answers: Vec<Option<Value>> = serde_json::from_value(answer).unwrap();
    assert_eq!(answers.len(), inputs.len());

    let (mut accepted, mut refused, mut excused, mut wrong) = (0, 0, 0, Vec::new());
    for (text, jujus) in inputs.iter().zip(answers) {
        let readings = Readings { text, ours: ours(text), jujus };
        match (readings.ours == readings.jujus, &readings.ours) {
            (true, Some(_)) => accepted += 1,
            (true, None) => refused += 1,
            _ if intended(&readings) => excused += 1,
            _ => wrong.push(readings),
        }
    }
    println!("{parser}: both accept {accepted}, both refuse {refused}, {excused} differ by intent");
    let shown = &wrong[..wrong.len().min(10)];
    assert!(wrong.is_empty(), "{parser}: {} differences, such as {shown:#?}", wrong.len());
    assert!(accepted.min(refused) >= 20, "{parser}: the inputs are too one-sided to prove much");
}
