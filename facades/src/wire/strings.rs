//! The inside of JSON strings.

/// The index of the first `"` or `\`, or the length if there is none.
#[inline(always)]
pub(super) fn find_quote_or_escape(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Among the ASCII bytes, sets the high bit of the first that equals `byte`; later bits may be false alarms.
    let matches = |word: u64, byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
    let (words, tail) = bytes.as_chunks();
    for (index, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let found = (matches(word, b'"') | matches(word, b'\\')) & !word & (ONES << 7);
        if found != 0 {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + find_byte_by_byte(tail)
}

#[cold]
#[inline(never)]
fn find_byte_by_byte(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| !matches!(byte, b'"' | b'\\')).count()
}

/// Equality without a call, for the sizes that keys have: two words that may overlap cover up to twice their size.
#[inline(always)]
pub(super) fn is_same(one: &[u8], other: &[u8]) -> bool {
    #[inline(always)]
    fn ends_agree<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }
    one.len() == other.len()
        && match one.len() {
            4..8 => ends_agree::<4>(one, other),
            8..16 => ends_agree::<8>(one, other),
            16..32 => ends_agree::<16>(one, other),
            _ => one == other,
        }
}

/// Reads from just inside a string's opening quote. Returns the string and the index after its closing quote.
pub(super) fn unescape(text: &str, mut at: usize) -> Option<(String, usize)> {
    let bytes = text.as_bytes();
    let mut string = String::new();
    loop {
        let stop = at + find_quote_or_escape(bytes.get(at..)?);
        string.push_str(text.get(at..stop)?);
        if *bytes.get(stop)? == b'"' {
            return Some((string, stop + 1));
        }
        at = stop + 2;
        string.push(match *bytes.get(stop + 1)? {
            literal @ (b'"' | b'\\' | b'/') => char::from(literal),
            b'b' => '\u{8}',
            b'f' => '\u{c}',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => code_point(bytes, &mut at)?,
            _ => return None,
        });
    }
}

/// Reads the digits of a `\u` escape, and its second half if it has one. A lone half becomes U+FFFD, as in Go.
fn code_point(bytes: &[u8], at: &mut usize) -> Option<char> {
    let unit_at = |at: usize| {
        bytes.get(at..at + 4)?.iter().try_fold(0, |unit, &digit| Some(unit * 16 + char::from(digit).to_digit(16)?))
    };
    let first = unit_at(*at)?;
    *at += 4;
    if (0xD800..0xDC00).contains(&first)
        && bytes.get(*at..*at + 2) == Some(b"\\u")
        && let Some(second @ 0xDC00..0xE000) = unit_at(*at + 2)
    {
        *at += 6;
        return char::from_u32(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00));
    }
    Some(char::from_u32(first).unwrap_or(char::REPLACEMENT_CHARACTER))
}

#[test]
fn the_search_by_words_agrees_with_one_by_bytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let near = [b'"', b'\\', b'!', b'#', b'[', b']', 0, 0x80, 0xa2, 0xa3, 0xdc, 0xdd, 0xff];
        let byte = |rng: &mut fastrand::Rng| if rng.bool() { rng.u8(..) } else { near[rng.usize(..near.len())] };
        let bytes: Vec<u8> = (0..rng.usize(..30)).map(|_| byte(&mut rng)).collect();
        let expected = bytes.iter().position(|byte| matches!(byte, b'"' | b'\\')).unwrap_or(bytes.len());
        assert_eq!(find_quote_or_escape(&bytes), expected, "{bytes:?}");
    }
}

#[test]
fn keys_that_differ_anywhere_are_not_the_same() {
    for size in 0..40 {
        let key = vec![b'a'; size];
        assert!(is_same(&key, &key.clone()) && !is_same(&key, &vec![b'a'; size + 1]));
        for at in 0..size {
            let mut other = key.clone();
            other[at] = b'b';
            assert!(!is_same(&key, &other), "{at} of {size}");
        }
    }
}
