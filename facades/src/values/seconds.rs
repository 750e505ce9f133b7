use std::time::Duration;

use crate::wire::{DecodeError, Decoded, Reader, Shape, View, Wire};

/// A duration that travels as seconds. A plain [`Duration`] travels as nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seconds(pub Duration);

impl From<Duration> for Seconds {
    fn from(duration: Duration) -> Self {
        Self(duration)
    }
}

impl From<Seconds> for Duration {
    fn from(seconds: Seconds) -> Self {
        seconds.0
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Seconds {
    fn shape() -> Shape {
        Shape::Seconds
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        let mut seconds = 0.0_f64;
        seconds.decode(reader)?;
        self.0 = Duration::try_from_secs_f64(seconds.max(0.0)).map_err(|_| DecodeError::new("too many seconds"))?;
        Ok(())
    }

    fn view(&self) -> View<'_> {
        // Where Go's field is an integer, it refuses `30.0`.
        match self.0.subsec_nanos() {
            0 => View::Unsigned(self.0.as_secs()),
            _ => View::Float(self.0.as_secs_f64()),
        }
    }
}

crate::__serde_by_wire!(Seconds);
