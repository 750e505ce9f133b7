use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

use crate::tags::ParseError;
use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// 0001-01-01T00:00:00Z, which is how Go says "no time".
const GO_ZERO: i64 = -62_135_596_800;

/// An instant, to the nanosecond. It prints as RFC 3339 in UTC, and converts to and from [`SystemTime`].
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(jiff::Timestamp);

impl Timestamp {
    /// Whole seconds since 1970.
    pub fn unix_seconds(self) -> i64 {
        self.0.as_second()
    }
}

/// A time outside the years -9999 to 9999 becomes the nearest one inside them.
impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let nearest = if time < SystemTime::UNIX_EPOCH { jiff::Timestamp::MIN } else { jiff::Timestamp::MAX };
        Self(time.try_into().unwrap_or(nearest))
    }
}

/// A time before the system's clock begins, which on Windows is 1601, becomes 1970.
impl From<Timestamp> for SystemTime {
    fn from(time: Timestamp) -> Self {
        time.0.try_into().unwrap_or(Self::UNIX_EPOCH)
    }
}

impl FromStr for Timestamp {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(Self).map_err(|_| ParseError::new("time", text, "it is not RFC 3339", "2026-03-01T09:30:00Z"))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Timestamp {
    fn shape() -> Shape {
        Shape::Time
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        reader.string_or_null(|text| {
            let time = in_gos_form(text.as_bytes()).or_else(|| text.parse().ok());
            self.0 = time.ok_or_else(|| DecodeError::new("expected an RFC 3339 time"))?;
            Ok(())
        })
    }

    fn view(&self) -> View<'_> {
        View::Formatted { json: self.to_string().into(), is_default: *self == Self::default() }
    }

    fn is_placeholder(&self) -> bool {
        self.unix_seconds() == GO_ZERO
    }
}

crate::__serde_by_wire!(Timestamp);

/// Reads `2026-03-01T09:30:00[.fraction]Z`, several times faster than the general parser. A status is full of these.
fn in_gos_form(text: &[u8]) -> Option<jiff::Timestamp> {
    let (head, rest) = text.split_first_chunk::<19>()?;
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + i32::from(digit - b'0')))
    };
    let nanosecond = match rest {
        [b'Z'] => 0,
        [b'.', digits @ .., b'Z'] if matches!(digits.len(), 1..=9) => {
            number(digits)? * 10_i32.pow(9 - digits.len() as u32)
        }
        _ => return None,
    };
    if [head[4], head[7], head[10], head[13], head[16]] != *b"--T::" {
        return None;
    }
    let pair = |at: usize| number(&head[at..at + 2]).map(|number| number as i8);
    let year = number(&head[..4])? as i16;
    let civil = jiff::civil::DateTime::new(year, pair(5)?, pair(8)?, pair(11)?, pair(14)?, pair(17)?, nanosecond);
    jiff::tz::Offset::UTC.to_timestamp(civil.ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::in_gos_form;

    #[test]
    fn the_fast_reader_agrees_with_the_general_one_or_declines() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let scale = 10_i32.pow(rng.u32(0..9));
            let nanosecond = rng.i32(0..1_000_000_000) / scale * scale;
            let time = jiff::Timestamp::new(rng.i64(0..250_000_000_000), nanosecond).unwrap();
            let mut text = time.to_string().into_bytes();
            assert_eq!(in_gos_form(&text), Some(time));

            let at = rng.usize(..text.len());
            text[at] = *rng.choice(b"0123456789-:.TZ+ ").unwrap();
            if let Some(fast) = in_gos_form(&text) {
                assert_eq!(str::from_utf8(&text).unwrap().parse().ok(), Some(fast));
            }
        }
    }
}
