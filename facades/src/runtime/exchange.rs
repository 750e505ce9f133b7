//! One call from start to end: find a session, send, read the envelope, and go again where that is safe.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;

use juju_api_transport::rt::Instant;
use juju_api_transport::{Reply, Request};
use tracing::{Span, field};

use super::{Attempt, Session, Sessions};
use crate::values::ServerError;
use crate::wire::{DecodeError, Decoded, Reader, Wire};
use crate::{Error, Result};

/// What a call is to send, and how. Every attempt asks again, so that a call in flight holds no copy of the request.
pub(super) trait Outgoing: Sync {
    fn sessions(&self) -> &dyn Sessions;

    /// Returns the request, without its version.
    fn request(&self) -> Request<'_>;

    fn choose_version(&self, session: &Session) -> Result<u32>;

    /// Returns the reply as it is to be decoded.
    fn amend(&self, reply: Reply) -> Reply {
        reply
    }
}

type Read<'a> = dyn FnMut(&mut Reader<'_>) -> Decoded + Send + 'a;

/// Sends a call, hands its `response` to `read`, and returns the session that answered.
/// Not generic, so that it is compiled once.
pub(super) async fn exchange(call: &dyn Outgoing, read: &mut Read<'_>) -> Result<Arc<Session>> {
    let span = {
        let Request { facade, method, .. } = call.request();
        tracing::debug_span!("juju.call", facade, method, version = field::Empty)
    };
    let mut attempts = pin!(attempts(call, read, &span));
    let outcome = poll_fn(|cx| {
        let _entered = (!span.is_disabled()).then(|| span.enter());
        attempts.as_mut().poll(cx)
    });
    outcome.await.map_err(|error| {
        let Request { facade, method, .. } = call.request();
        error.context(format_args!("{facade}.{method}"))
    })
}

async fn attempts(call: &dyn Outgoing, read: &mut Read<'_>, span: &Span) -> Result<Arc<Session>> {
    let (sessions, since) = (call.sessions(), Instant::now());
    let mut number = 0;
    loop {
        number += 1;
        let (session, time_left) = match sessions.live() {
            Some(session) if number == 1 => (session, None),
            _ => {
                let waiting = sessions.wait(call.request().deadline, since);
                waiting.await.map(|(session, time_left)| (session, Some(time_left)))?
            }
        };
        let reply = {
            let mut request = call.request();
            request.version = call.choose_version(&session)?;
            request.deadline = time_left.unwrap_or(request.deadline);
            span.record("version", request.version);
            session.transport.call(request)
        };
        let error: Error = match reply.await {
            Ok(reply) => match open_envelope(&call.amend(reply), read)? {
                None => return Ok(session),
                Some(refusal) => refusal.into(),
            },
            Err(error) => error.into(),
        };
        let is_read_only = call.request().description.is_some_and(|description| description.is_read_only());
        let may_repeat = is_read_only || !error.may_have_been_applied();
        let again = sessions.retry(Attempt { session: &session, error: &error, number, may_repeat }).await;
        tracing::debug!(%error, attempt = number, "failed");
        if !(again && may_repeat) {
            return Err(error);
        }
    }
}

/// Reads a whole frame, and returns the controller's refusal if it holds one.
fn open_envelope(reply: &Reply, read: &mut Read<'_>) -> Result<Option<ServerError>, DecodeError> {
    if plain_response(reply.frame()).is_some_and(|response| Reader::whole(response, &mut *read).is_ok()) {
        return Ok(None);
    }
    let mut refusal: Option<ServerError> = None;
    let mut answered = false;
    Reader::whole(reply.frame(), |reader| {
        reader.object(|key, reader| match key {
            // A refusal carries an empty response, which need not fit the method's type.
            "response" if refusal.as_ref().is_none_or(Wire::is_placeholder) => {
                answered = true;
                let start = reader.clone();
                read(reader).or_else(|error| {
                    *reader = start;
                    if is_refusal(reply) { reader.skip() } else { Err(error) }
                })
            }
            "error" => refusal.get_or_insert_default().decode(reader),
            "error-code" => refusal.get_or_insert_default().code.decode(reader),
            "error-info" => refusal.get_or_insert_default().info.decode(reader),
            _ => reader.skip(),
        })
    })?;
    let refusal = refusal.filter(|refusal| !refusal.is_placeholder());
    if refusal.is_none() && !answered {
        Reader::whole("null", read).map_err(|error| error.under_key("response"))?;
    }
    Ok(refusal)
}

/// What follows the key `response` in a frame that begins as Juju's successes do. More keys may be in it.
fn plain_response(frame: &str) -> Option<&str> {
    let id = frame.strip_prefix(r#"{"request-id":"#)?;
    let (_, rest) = id.split_at(id.bytes().position(|byte| !byte.is_ascii_digit()).filter(|digits| *digits > 0)?);
    rest.strip_prefix(r#","response":"#)?.trim_ascii_end().strip_suffix('}')
}

/// Whether an `error` follows the response. Juju writes it first, but a proxy may reorder keys.
#[cold]
fn is_refusal(reply: &Reply) -> bool {
    let mut error: Option<ServerError> = None;
    let scanned = Reader::whole(reply.frame(), |reader| {
        reader.object(|key, reader| if key == "error" { error.decode(reader) } else { reader.skip() })
    });
    scanned.is_ok() && error.is_some()
}
