use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

// The wire needs only jiff's core, which saves a page 30 KB.
use jiff_core::Timestamp as Instant;
use jiff_core::civil::DateTime;
use jiff_core::tz::Offset;

use crate::tags::ParseError;
use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// 0001-01-01T00:00:00Z, which is how Go says "no time".
const GO_ZERO: i64 = -62_135_596_800;

/// An instant, to the nanosecond. It prints as RFC 3339 in UTC, and converts to and from [`SystemTime`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(Instant);

impl Timestamp {
    /// Whole seconds since 1970.
    pub fn unix_seconds(self) -> i64 {
        self.0.as_second()
    }

    /// Both types have the same range.
    fn from_jiff(time: jiff::Timestamp) -> Self {
        Instant::new(time.as_second(), time.subsec_nanosecond()).map(Self).unwrap_or_default()
    }
}

impl Default for Timestamp {
    fn default() -> Self {
        Self(Instant::UNIX_EPOCH)
    }
}

/// A time outside the years -9999 to 9999 becomes the nearest one inside them.
impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let nearest = if time < SystemTime::UNIX_EPOCH { jiff::Timestamp::MIN } else { jiff::Timestamp::MAX };
        Self::from_jiff(time.try_into().unwrap_or(nearest))
    }
}

/// A time before the system's clock begins, which on Windows is 1601, becomes 1970.
impl From<Timestamp> for SystemTime {
    fn from(time: Timestamp) -> Self {
        let time = jiff::Timestamp::new(time.0.as_second(), time.0.subsec_nanosecond());
        time.ok().and_then(|time| time.try_into().ok()).unwrap_or(Self::UNIX_EPOCH)
    }
}

impl FromStr for Timestamp {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse()
            .map(Self::from_jiff)
            .map_err(|_| ParseError::new("time", text, "it is not RFC 3339", "2026-03-01T09:30:00Z"))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let civil = self.0.to_datetime(Offset::UTC);
        let (date, time) = (civil.date(), civil.time());
        let year_width = if date.year() < 0 { 7 } else { 4 };
        write!(f, "{:0year_width$}-{:02}-{:02}", date.year(), date.month(), date.day())?;
        write!(f, "T{:02}:{:02}:{:02}", time.hour(), time.minute(), time.second())?;
        let digits = format!("{:09}", time.subsec_nanosecond());
        let fraction = f.precision().map_or(digits.trim_end_matches('0'), |count| &digits[..count.min(9)]);
        write!(f, "{}{fraction}Z", if fraction.is_empty() { "" } else { "." })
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
            let time = parse_rfc_3339(text.as_bytes());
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

/// Reads `2026-03-01T09:30:00[.fraction]` and a zone, several times faster than jiff. A status is full of these.
fn parse_rfc_3339(text: &[u8]) -> Option<Instant> {
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + i32::from(digit - b'0')))
    };
    let (head, rest) = text.split_first_chunk::<19>()?;
    let (fraction, offset) = match *rest {
        [ref fraction @ .., b'Z' | b'z'] => (fraction, 0),
        [ref fraction @ .., sign @ (b'+' | b'-'), h1, h2, b':', m1 @ ..=b'5', m2] => {
            let seconds = number(&[h1, h2])? * 3600 + number(&[m1, m2])? * 60;
            (fraction, if sign == b'-' { -seconds } else { seconds })
        }
        _ => return None,
    };
    let nanosecond = match fraction {
        [] => 0,
        [b'.', digits @ ..] if matches!(digits.len(), 1..=9) => number(digits)? * 10_i32.pow(9 - digits.len() as u32),
        _ => return None,
    };
    if [head[4], head[7], head[13], head[16]] != *b"--::" || !matches!(head[10], b'T' | b't' | b' ') {
        return None;
    }
    let pair = |at: usize| number(&head[at..at + 2]).map(|number| number as i8);
    let second = pair(17).map(|second| if second == 60 { 59 } else { second })?;
    let civil = DateTime::new(number(&head[..4])? as i16, pair(5)?, pair(8)?, pair(11)?, pair(14)?, second, nanosecond);
    Offset::from_seconds(offset).ok()?.to_timestamp(civil.ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_and_printing_agree_with_jiff() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let scale = 10_i32.pow(rng.u32(0..9));
            let nanosecond = rng.i32(0..1_000_000_000) / scale * scale;
            let time = jiff::Timestamp::new(rng.i64(-300_000_000_000..250_000_000_000), nanosecond).unwrap();
            let ours = Timestamp::from_jiff(time);
            assert_eq!([ours.to_string(), format!("{ours:.3}")], [time.to_string(), format!("{time:.3}")]);
            if time.as_second() < GO_ZERO {
                continue;
            }
            let offset = jiff::tz::Offset::from_seconds(rng.i32(-48..48) * 900).unwrap();
            let text = if rng.bool() { time.to_string() } else { time.display_with_offset(offset).to_string() };
            let mut text = text.into_bytes();
            assert_eq!(parse_rfc_3339(&text), Some(ours.0));

            let at = rng.usize(..text.len());
            text[at] = *rng.choice(b"0123456789-:.TZ+ ").unwrap();
            if let Some(read) = parse_rfc_3339(&text) {
                assert_eq!(str::from_utf8(&text).unwrap().parse().ok(), Some(Timestamp(read)));
            }
        }
    }
}
