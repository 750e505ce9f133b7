use std::fmt;
use std::marker::PhantomData;

use serde::Serializer;

use super::{MethodInfo, Output};
use crate::wire::{Encoded, Reader, Style, Wire};
use crate::{Error, ErrorKind, Result};

/// Describes a method that takes `P` and returns `R`, such as `Cloud::CLOUDS`.
///
/// It also converts both ways between those types and the wire, for mocks and fake controllers.
pub struct Method<P, R>(&'static MethodInfo, PhantomData<fn(P) -> R>);

pub const fn method<P, R>(info: &'static MethodInfo) -> Method<P, R> {
    Method(info, PhantomData)
}

impl<P, R> Method<P, R> {
    /// The facade's wire name.
    pub const fn facade(self) -> &'static str {
        self.0.facade.name
    }

    /// The method's wire name.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// The facade's versions that have the method, in ascending order.
    pub const fn versions(self) -> &'static [u32] {
        self.0.versions
    }

    /// Whether the method changes nothing, and so is safe to send again.
    pub const fn is_read_only(self) -> bool {
        self.0.read_only
    }

    #[doc(hidden)]
    pub const fn info(self) -> &'static MethodInfo {
        self.0
    }
}

impl<P: Wire + Default, R: Output> Method<P, R> {
    /// Returns the JSON that is sent as `params`. It is empty if a `#[serde]` field fails to serialize.
    pub fn encode_params(self, params: &P) -> String {
        self.0.encode_params(params).unwrap_or_default()
    }

    /// Reads the JSON of a request's `params`.
    pub fn decode_params(self, json: &str) -> Result<P> {
        let mut params = P::default();
        self.0.decode_params(json, &mut params)?;
        Ok(params)
    }

    /// The JSON that a controller sends as `response`.
    pub fn encode_response(self, response: &R) -> String {
        response.encode(self.0)
    }

    /// Reads the JSON of a reply's `response`. An error inside it becomes this function's.
    pub fn decode_response(self, json: &str) -> Result<R> {
        let decoded = Reader::whole(json, |reader| R::decode(self.0, reader));
        decoded.map_err(Error::from).and_then(|outcome| Ok(outcome?)).map_err(|error| error.context(self.0))
    }
}

impl MethodInfo {
    pub(super) fn encode_params(&self, params: &dyn Wire) -> serde_json::Result<String> {
        let params = Encoded(params.view(), Style::Request);
        match self.params_key {
            None => serde_json::to_string(&params),
            Some(key) => serde_json::to_string(&Keyed(key, params)),
        }
    }

    fn decode_params(&self, json: &str, params: &mut dyn Wire) -> Result<()> {
        let decoded = Reader::whole(json, |reader| match self.params_key {
            None => params.decode(reader),
            Some(own) => {
                reader.object(
                    |key, reader| {
                        if key.eq_ignore_ascii_case(own) { params.decode(reader) } else { reader.skip() }
                    },
                )
            }
        });
        decoded.map_err(|error| Error::new(ErrorKind::InvalidInput, error).context(format!("{self}: bad parameters")))
    }
}

/// An object with one key.
pub(super) struct Keyed<T>(pub &'static str, pub T);

impl<T: serde::Serialize> serde::Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map([(self.0, &self.1)])
    }
}

impl<P, R> Clone for Method<P, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, R> Copy for Method<P, R> {}

impl<P, R> fmt::Display for Method<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<P, R> fmt::Debug for Method<P, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Method({self})")
    }
}
