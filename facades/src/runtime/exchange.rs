//! One call from start to end: find a session, send, read the envelope, and go again where that is safe.

use std::sync::Arc;

use juju_api_transport::{Reply, Request};
use tokio::time::Instant;
use tracing::{Instrument, Span, field};

use super::{Attempt, Session, Sessions};
use crate::values::ServerError;
use crate::wire::{DecodeError, Decoded, Reader, Wire};
use crate::{Error, Result};

/// Sends `request` at the version that `choose` picks, and hands its `response` to `read`.
/// Gives the session that answered. Not generic, so that it is compiled once.
pub(super) async fn exchange(
    sessions: &dyn Sessions,
    mut request: Request<'_>,
    choose: &(dyn Fn(&Session) -> Result<u32> + Sync),
    read: &mut (dyn FnMut(&mut Reader<'_>) -> Decoded + Send),
) -> Result<Arc<Session>> {
    let Request { facade, method, .. } = request;
    let read_only = request.description.is_some_and(|description| description.is_read_only());
    let attempts = async {
        let (deadline, since) = (request.deadline, Instant::now());
        let mut number = 0;
        loop {
            number += 1;
            let session = match sessions.live() {
                Some(session) if number == 1 => session,
                _ => {
                    let (session, time_left) = sessions.wait(deadline, since).await?;
                    request.deadline = time_left;
                    session
                }
            };
            request.version = choose(&session)?;
            Span::current().record("version", request.version);
            let error: Error = match session.transport.call(request).await {
                Ok(reply) => match open_envelope(&reply, read)? {
                    None => return Ok(session),
                    Some(refusal) => refusal.into(),
                },
                Err(error) => error.into(),
            };
            let may_repeat = read_only || !error.may_have_been_applied();
            let again = sessions.retry(Attempt { session: &session, error: &error, number, may_repeat }).await;
            tracing::debug!(%error, attempt = number, "failed");
            if !(again && may_repeat) {
                return Err(error);
            }
        }
    };
    let span = tracing::debug_span!("juju.call", facade, method, version = field::Empty);
    attempts.instrument(span).await.map_err(|error: Error| error.context(format_args!("{facade}.{method}")))
}

/// Reads a whole frame in one pass, and gives the controller's refusal if it holds one.
fn open_envelope(
    reply: &Reply,
    read: &mut (dyn FnMut(&mut Reader<'_>) -> Decoded + Send),
) -> Result<Option<ServerError>, DecodeError> {
    let mut refusal = ServerError::default();
    let mut answered = false;
    Reader::whole(reply.frame(), |reader| {
        reader.object(|key, reader| match key {
            "error" => refusal.decode(reader),
            "error-code" => refusal.code.decode(reader),
            "error-info" => refusal.info.decode(reader),
            // A refusal carries an empty response, which need not fit the method's type.
            "response" if refusal.is_placeholder() => {
                answered = true;
                let start = reader.clone();
                read(reader).or_else(|error| {
                    *reader = start;
                    if is_refusal(reply) { reader.skip() } else { Err(error) }
                })
            }
            _ => reader.skip(),
        })
    })?;
    if !refusal.is_placeholder() {
        return Ok(Some(refusal));
    }
    if !answered {
        Reader::whole("null", read).map_err(|error| error.under_key("response"))?;
    }
    Ok(None)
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
