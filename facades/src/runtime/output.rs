//! The forms of a reply: plain, beside an error, bulk, and the start of a watcher.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::method::Keyed;
use super::{ErrorForm, MethodInfo, WatchStart, Watcher, WatcherInfo};
use crate::values::{ServerError, Text};
use crate::wire::{DecodeError, Encoded, Reader, Shape, Style, Wire, make_room, to_json};
use crate::{Error, Result};

/// A reply that could be read holds a value or the controller's refusal.
pub type Outcome<T> = Result<Result<T, ServerError>, DecodeError>;

/// What a [`Method`](super::Method) can return: a [`Wire`] type, a [`WatchStart`], or a `Vec` of `Result`s of either.
pub trait Output: Sized + Send + 'static {
    #[doc(hidden)]
    const WATCHER: Option<&'static WatcherInfo> = None;

    #[doc(hidden)]
    fn payload() -> Shape;

    #[doc(hidden)]
    fn decode(method: &'static MethodInfo, reader: &mut Reader<'_>) -> Outcome<Self>;

    #[doc(hidden)]
    fn encode(&self, method: &'static MethodInfo) -> String;

    /// Returns the number of items in a bulk reply.
    #[doc(hidden)]
    fn item_count(&self) -> Option<usize> {
        None
    }
}

/// An output that can also be one item of a bulk reply.
pub trait Item: Output {
    fn parts(&self) -> Parts<'_>;
}

#[expect(missing_debug_implementations, reason = "the payload may be a secret")]
#[derive(Default)]
pub struct Parts<'a> {
    payload: Option<&'a dyn Wire>,
    watcher_id: Option<&'a str>,
    error: Option<ServerError>,
}

#[diagnostic::do_not_recommend]
impl<T: Wire + Default> Output for T {
    fn payload() -> Shape {
        T::shape()
    }

    fn decode(method: &'static MethodInfo, reader: &mut Reader<'_>) -> Outcome<Self> {
        let mut payload = T::default();
        Ok(decode_item(method, reader, &mut payload)?.map(|_| payload))
    }

    fn encode(&self, method: &'static MethodInfo) -> String {
        to_json(&EncodedItem(method, self.parts()))
    }
}

impl<T: Wire + Default> Item for T {
    fn parts(&self) -> Parts<'_> {
        Parts { payload: Some(self), ..Parts::default() }
    }
}

impl<W: Watcher> Output for WatchStart<W> {
    const WATCHER: Option<&'static WatcherInfo> = Some(W::WATCHER);

    fn payload() -> Shape {
        W::Event::shape()
    }

    fn decode(method: &'static MethodInfo, reader: &mut Reader<'_>) -> Outcome<Self> {
        let mut first_event = W::Event::default();
        match decode_item(method, reader, &mut first_event)? {
            Ok(id) if id.is_empty() => Err(DecodeError::new("expected a watcher's id").under_key(W::WATCHER.id_key)),
            outcome => Ok(outcome.map(|id| Self { id, first_event })),
        }
    }

    fn encode(&self, method: &'static MethodInfo) -> String {
        to_json(&EncodedItem(method, self.parts()))
    }
}

impl<W: Watcher> Item for WatchStart<W> {
    fn parts(&self) -> Parts<'_> {
        let payload = W::WATCHER.first_event_at_start.then_some(&self.first_event as &dyn Wire);
        Parts { payload, watcher_id: Some(&self.id), error: None }
    }
}

impl<T: Item> Output for Vec<Result<T>> {
    const WATCHER: Option<&'static WatcherInfo> = T::WATCHER;

    fn payload() -> Shape {
        T::payload()
    }

    fn decode(method: &'static MethodInfo, reader: &mut Reader<'_>) -> Outcome<Self> {
        let mut items = Vec::new();
        let mut push = |reader: &mut Reader<'_>| {
            make_room(&mut items, reader)?;
            items.push(T::decode(method, reader)?.map_err(|refusal| Error::from(refusal).context(method)));
            Ok(())
        };
        Ok(decode_items(method, reader, &mut push)?.map(|()| items))
    }

    fn encode(&self, method: &'static MethodInfo) -> String {
        let failed = |error: &Error| Parts { error: Some(error.into()), ..Parts::default() };
        let items: Vec<_> =
            self.iter().map(|item| EncodedItem(method, item.as_ref().map_or_else(failed, T::parts))).collect();
        to_json(&Keyed(method.form.list_key.unwrap_or_default(), items))
    }

    fn item_count(&self) -> Option<usize> {
        Some(self.len())
    }
}

/// Fills `payload`, and returns the watcher's id if the method starts one.
fn decode_item(method: &MethodInfo, reader: &mut Reader<'_>, payload: &mut dyn Wire) -> Outcome<Text> {
    let form = method.item_form();
    let mut id = Text::default();
    let Some(error_key) = form.error_key else {
        payload.decode(reader)?;
        return Ok(Ok(id));
    };
    let mut error: Option<ServerError> = None;
    reader.object(|key, reader| {
        let is = |own: &str| own.eq_ignore_ascii_case(key);
        match form.key {
            _ if is(error_key) => error.decode(reader),
            _ if method.watcher.is_some_and(|watcher| is(watcher.id_key)) => id.decode(reader),
            None => payload.decode_key(key, reader),
            Some(own) if is(own) => payload.decode(reader),
            Some(_) => reader.skip(),
        }
    })?;
    Ok(error.map_or(Ok(id), Err))
}

fn decode_items(
    method: &MethodInfo,
    reader: &mut Reader<'_>,
    item: &mut dyn FnMut(&mut Reader<'_>) -> Result<(), DecodeError>,
) -> Outcome<()> {
    let mut error: Option<ServerError> = None;
    reader.object(|key, reader| match key {
        _ if method.form.list_key.is_some_and(|own| own.eq_ignore_ascii_case(key)) => reader.list(&mut *item),
        "error" | "Error" => error.decode(reader),
        _ => reader.skip(),
    })?;
    Ok(error.map_or(Ok(()), Err))
}

struct EncodedItem<'a>(&'static MethodInfo, Parts<'a>);

impl Serialize for EncodedItem<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(method, parts) = self;
        let form = method.item_form();
        let payload = parts.payload.map(|payload| Encoded(payload.view(), Style::Reply));
        let Some(error_key) = form.error_key else {
            return payload.serialize(to);
        };
        let mut object = to.serialize_map(None)?;
        if let (Some(watcher), Some(id)) = (method.watcher, parts.watcher_id) {
            object.serialize_entry(watcher.id_key, id)?;
        }
        match (payload, form.key) {
            (Some(payload), Some(key)) => object.serialize_entry(key, &payload)?,
            (Some(payload), None) => payload.write_fields(&mut object)?,
            (None, _) => {}
        }
        if let Some(error) = &parts.error {
            match form.error_form {
                ErrorForm::Object => object.serialize_entry(error_key, error)?,
                ErrorForm::Message => object.serialize_entry(error_key, &error.message)?,
                ErrorForm::Wrapped => object.serialize_entry(error_key, &Keyed("error", error))?,
            }
        }
        object.end()
    }
}
