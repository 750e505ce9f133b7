//! The token that `juju add-user` prints and `juju register` takes: a small DER sequence in base64.

use base64::prelude::{BASE64_URL_SAFE, Engine};

pub(super) struct Token {
    pub user: String,
    pub addresses: Vec<String>,
    pub key: [u8; 32],
    pub controller: String,
    /// YAML, for a controller inside Kubernetes.
    pub proxy: String,
}

impl Token {
    /// Also takes the whole line that the CLI prints, and a token that a mail program has wrapped.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let text: String = text.strip_prefix("juju register").unwrap_or(text).split_whitespace().collect();
        let bytes = BASE64_URL_SAFE.decode(text).ok()?;
        let fields = &mut take(&mut bytes.as_slice())?;
        let string = |rest: &mut &[u8]| String::from_utf8(take(rest)?.to_vec()).ok();
        let (user, mut list, mut addresses) = (string(fields)?, take(fields)?, Vec::new());
        while !list.is_empty() {
            addresses.push(string(&mut list)?);
        }
        let (key, controller) = (take(fields)?.try_into().ok()?, string(fields)?);
        Some(Self { user, addresses, key, controller, proxy: string(fields).unwrap_or_default() })
    }
}

/// Takes the next element off `rest`, and returns its content.
fn take<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let &[_, first] = rest.split_off(..2)? else { return None };
    let length = match first {
        ..=0x7f => first.into(),
        0x81..=0x83 => {
            let digits = rest.split_off(..usize::from(first - 0x80))?;
            digits.iter().fold(0, |length, digit| length << 8 | usize::from(*digit))
        }
        _ => return None,
    };
    rest.split_off(..length)
}
