use std::fmt;

use serde_json::Value;

use crate::wire::{Decoded, Reader, Shape, View, Wire};

/// A bearer token, kept exactly as it came so that it can be passed on. It never prints.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Macaroon(Value);

impl Macaroon {
    /// Wraps a macaroon in any of its JSON forms.
    pub fn new(json: Value) -> Self {
        Self(json)
    }

    /// Returns the macaroon's JSON, which is a secret.
    pub fn expose(&self) -> &Value {
        &self.0
    }
}

impl fmt::Debug for Macaroon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Macaroon(..)")
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Macaroon {
    fn shape() -> Shape {
        Shape::Macaroon
    }

    fn decode(&mut self, reader: &mut Reader<'_>) -> Decoded {
        self.0.decode(reader)
    }

    fn view(&self) -> View<'_> {
        self.0.view()
    }
}

crate::__serde_by_wire!(Macaroon);
