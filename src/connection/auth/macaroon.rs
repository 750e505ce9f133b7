//! Finds a macaroon's third-party caveats, and binds discharges to it.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Map, Value};
use sha2::Sha256;

/// A macaroon in either JSON format, kept as it came so that nothing signed is altered.
pub(super) struct Token {
    bare: Map<String, Value>,
    /// The sealed text of each caveat that is too long for its id, keyed by that id in base64.
    sealed: Map<String, Value>,
}

/// A condition that only the service at `location` can vouch for.
pub(super) struct Caveat {
    pub location: String,
    pub id: Vec<u8>,
    pub sealed: Option<Vec<u8>>,
}

impl Token {
    /// Reads a bare macaroon, or one in the bakery's wrapper.
    pub fn parse(value: &Value) -> Option<Self> {
        let token = Self {
            bare: value.get("m").unwrap_or(value).as_object()?.clone(),
            sealed: value["cdata"].as_object().cloned().unwrap_or_default(),
        };
        // Once unwrapped, a macaroon with an `m` of its own would be taken for a wrapper.
        (token.signature().is_some() && !token.bare.contains_key("m")).then_some(token)
    }

    pub fn third_party_caveats(&self) -> Vec<Caveat> {
        let caveats = self.bare.get("c").or(self.bare.get("caveats"));
        let sealed: HashMap<_, _> =
            self.sealed.iter().filter_map(|(id, text)| Some((decode_base64(id)?, text))).collect();
        let read = |caveat: &Value| {
            let caveat = caveat.as_object()?;
            binary(caveat, "v").or(binary(caveat, "vid")).filter(|id| !id.is_empty())?;
            let id = binary(caveat, "i").or(binary(caveat, "cid"))?;
            let location = caveat.get("l").or(caveat.get("cl")).and_then(Value::as_str);
            let sealed = sealed.get(&id);
            Some(Caveat {
                location: location.unwrap_or_default().to_owned(),
                sealed: sealed.and_then(|text| decode_base64(text.as_str()?)),
                id,
            })
        };
        caveats.and_then(Value::as_array).into_iter().flatten().filter_map(read).collect()
    }

    /// The list that proves a login: this macaroon, then its discharges, each tied to it.
    pub fn bind(self, discharges: Vec<Self>) -> Value {
        let primary = self.signature().unwrap_or_default();
        let bound = discharges.into_iter().map(|mut discharge| {
            let own = discharge.signature().unwrap_or_default();
            if own != primary {
                discharge.set_signature(&keyed_hash(&[keyed_hash(&primary), keyed_hash(&own)].concat()));
            }
            discharge
        });
        [self].into_iter().chain(bound).map(|token| Value::Object(token.bare)).collect()
    }

    fn signature(&self) -> Option<Vec<u8>> {
        let Some(hex) = self.bare.get("signature") else { return binary(&self.bare, "s") };
        let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
        hex.as_str()?.as_bytes().chunks(2).map(byte).collect()
    }

    fn set_signature(&mut self, signature: &[u8]) {
        if let Some(hex) = self.bare.get_mut("signature") {
            *hex = signature.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
        } else {
            self.bare.remove("s");
            self.bare.insert("s64".into(), BASE64_URL_SAFE_NO_PAD.encode(signature).into());
        }
    }
}

/// Returns the bytes under `key` as a string, or under `key` plus `64` as base64.
pub(super) fn binary(object: &Map<String, Value>, key: &str) -> Option<Vec<u8>> {
    let text = |key: &str| object.get(key)?.as_str().filter(|text| !text.is_empty());
    match text(key) {
        Some(plain) => Some(plain.into()),
        None => decode_base64(text(&format!("{key}64"))?),
    }
}

/// Reads either alphabet, padded or not.
pub(super) fn decode_base64(text: &str) -> Option<Vec<u8>> {
    let standard = text.trim_end_matches('=').replace('-', "+").replace('_', "/");
    BASE64_STANDARD_NO_PAD.decode(standard).ok()
}

/// The list of macaroons in a cookie, if that is what it holds.
pub(super) fn from_cookie(value: &str) -> Option<Value> {
    let list: Vec<Value> = serde_json::from_slice(&decode_base64(value)?).ok()?;
    let is_sound = !list.is_empty() && list.iter().all(|item| Token::parse(item).is_some());
    is_sound.then(|| list.into())
}

pub(super) fn to_cookie(list: &Value) -> String {
    BASE64_STANDARD.encode(list.to_string())
}

fn keyed_hash(data: &[u8]) -> Vec<u8> {
    // The key is all zeros, and HMAC pads a short key with zeros, so its length does not matter.
    let mut mac = Hmac::<Sha256>::new(&Default::default());
    mac.update(data);
    mac.finalize().into_bytes().to_vec()
}

#[test]
fn a_macaroon_that_could_not_be_read_back_is_refused() {
    let wrapped = |key: &str| serde_json::json!({"m": {"s64": "AAM", key: "a"}});
    assert!(Token::parse(&wrapped("l")).is_some());
    assert!(Token::parse(&wrapped("m")).is_none());
}
