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
            self.0 = text.parse().map_err(|_| DecodeError::new("expected an RFC 3339 time"))?;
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
