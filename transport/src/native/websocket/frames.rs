//! WebSocket messages, built on tungstenite's frame headers.
//!
//! Its own message layer is not used, for three reasons: it writes whole messages, passwords included, to the `log`
//! crate; it keeps a buffer as large as the largest message; and one message over the limit costs
//! the socket. Here a payload is copied once, from TLS into the vector that its caller gets.

use std::io::{self, Cursor};
use std::mem;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::AsyncBufRead;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
pub(crate) use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, Data, OpCode};

pub(super) const NORMAL_CLOSURE: u16 = 1000;
const MAX_HEADER_SIZE: usize = 14;
const MAX_CONTROL_SIZE: u64 = 125;
/// How much of an oversized message is kept, to find its request id.
const KEPT_START: usize = 48;

/// Appends one masked frame, whose payload is the parts joined.
pub(crate) fn encode_frame(out: &mut Vec<u8>, opcode: OpCode, parts: &[&[u8]]) {
    let mask = fastrand::u32(..).to_ne_bytes();
    let header = FrameHeader { opcode, mask: Some(mask), ..FrameHeader::default() };
    let size: usize = parts.iter().map(|part| part.len()).sum();
    out.reserve(MAX_HEADER_SIZE + size);
    // Writing into a vector cannot fail.
    let _ = header.format(size as u64, out);
    let start = out.len();
    parts.iter().for_each(|part| out.extend_from_slice(part));
    let (words, rest) = out[start..].as_chunks_mut::<4>();
    for word in words {
        *word = (u32::from_ne_bytes(*word) ^ u32::from_ne_bytes(mask)).to_ne_bytes();
    }
    rest.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
}

#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    Message(Vec<u8>),
    /// The start of a message that is over the limit. The rest of it is skipped.
    TooLarge(Vec<u8>),
    Ping(Vec<u8>),
    /// The peer closed the socket on purpose, between messages: with a normal close frame, or with TLS's
    /// `close_notify` alone, which is how Juju ends a log. Any other end is an error.
    End,
}

/// Turns a server's bytes into events, however they are split.
#[derive(Default)]
pub(crate) struct Decoder {
    limit: usize,
    partial_header: Vec<u8>,
    frame: Option<Frame>,
    /// `None` between messages.
    assembly: Option<Assembly>,
    message: Vec<u8>,
    control: Vec<u8>,
    has_received: bool,
}

struct Frame {
    opcode: OpCode,
    is_final: bool,
    remaining: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Assembly {
    Whole,
    StartOnly,
    Skipping,
}

impl Decoder {
    pub fn new(limit: usize) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Returns whether any byte has arrived since the last call.
    pub fn take_received(&mut self) -> bool {
        mem::take(&mut self.has_received)
    }

    pub fn poll_event(
        &mut self,
        cx: &mut Context<'_>,
        reader: &mut (impl AsyncBufRead + Unpin),
    ) -> Poll<io::Result<Event>> {
        loop {
            let available = match ready!(Pin::new(&mut *reader).poll_fill_buf(cx)) {
                Ok([]) if self.is_between_messages() => return Poll::Ready(Ok(Event::End)),
                Ok([]) => return Poll::Ready(Err(io::Error::new(io::ErrorKind::UnexpectedEof, "incomplete message"))),
                // rustls returns an error if TCP ends without a `close_notify`.
                available => available?,
            };
            self.has_received = true;
            let mut input = available;
            let event = self.decode(&mut input)?;
            let used = available.len() - input.len();
            Pin::new(&mut *reader).consume(used);
            if let Some(event) = event {
                return Poll::Ready(Ok(event));
            }
        }
    }

    fn is_between_messages(&self) -> bool {
        self.assembly.is_none() && self.frame.is_none() && self.partial_header.is_empty()
    }

    /// Consumes at most one frame of input.
    fn decode(&mut self, input: &mut &[u8]) -> io::Result<Option<Event>> {
        let mut frame = match self.frame.take() {
            Some(frame) => frame,
            None => match self.read_header(input)? {
                Some((header, size)) => self.begin(&header, size)?,
                None => return Ok(None),
            },
        };
        let (payload, rest) = input.split_at(frame.remaining.min(input.len() as u64) as usize);
        *input = rest;
        frame.remaining -= payload.len() as u64;
        let is_complete = frame.remaining == 0;
        let event = match frame.opcode {
            OpCode::Data(_) => self.take_data(payload, is_complete && frame.is_final),
            OpCode::Control(control) => self.take_control(control, payload, is_complete)?,
        };
        self.frame = (!is_complete).then_some(frame);
        Ok(event)
    }

    fn read_header(&mut self, input: &mut &[u8]) -> io::Result<Option<(FrameHeader, u64)>> {
        let earlier = self.partial_header.len();
        // Nearly every header arrives whole, and need not be copied.
        let mut whole = Cursor::new(*input);
        if earlier == 0
            && let Ok(Some(header)) = FrameHeader::parse(&mut whole)
        {
            *input = &input[whole.position() as usize..];
            return Ok(Some(header));
        }
        let fresh = &input[..input.len().min(MAX_HEADER_SIZE)];
        self.partial_header.extend_from_slice(fresh);
        let mut cursor = Cursor::new(&self.partial_header);
        let header = FrameHeader::parse(&mut cursor).map_err(|_| malformed("an unknown kind of frame"))?;
        if header.is_some() {
            *input = &input[cursor.position() as usize - earlier..];
            self.partial_header.clear();
        } else {
            *input = &input[fresh.len()..];
        }
        Ok(header)
    }

    fn begin(&mut self, header: &FrameHeader, size: u64) -> io::Result<Frame> {
        if header.rsv1 || header.rsv2 || header.rsv3 || header.mask.is_some() {
            return Err(malformed("a frame with a mask or reserved bits"));
        }
        match (header.opcode, self.assembly) {
            (OpCode::Control(_), _) if header.is_final && size <= MAX_CONTROL_SIZE => {}
            (OpCode::Data(Data::Text | Data::Binary), None) => self.assembly = Some(Assembly::Whole),
            (OpCode::Data(Data::Continue), Some(_)) => {}
            _ => return Err(malformed("a frame out of place")),
        }
        if matches!(header.opcode, OpCode::Data(_)) && self.assembly == Some(Assembly::Whole) {
            let available = self.limit - self.message.len();
            if size > available as u64 || self.message.try_reserve(capacity_for(size as usize)).is_err() {
                self.assembly = Some(Assembly::StartOnly);
            }
        }
        Ok(Frame { opcode: header.opcode, is_final: header.is_final, remaining: size })
    }

    fn take_data(&mut self, payload: &[u8], is_last: bool) -> Option<Event> {
        let event = match self.assembly? {
            Assembly::Whole => {
                self.message.extend_from_slice(payload);
                is_last.then(|| Event::Message(mem::take(&mut self.message)))
            }
            Assembly::StartOnly => {
                let wanted = KEPT_START.saturating_sub(self.message.len());
                self.message.extend(payload.iter().take(wanted));
                (is_last || self.message.len() >= KEPT_START).then(|| {
                    self.assembly = Some(Assembly::Skipping);
                    self.message.truncate(KEPT_START);
                    Event::TooLarge(mem::take(&mut self.message))
                })
            }
            Assembly::Skipping => None,
        };
        if is_last {
            self.assembly = None;
        }
        event
    }

    fn take_control(&mut self, control: Control, payload: &[u8], is_complete: bool) -> io::Result<Option<Event>> {
        self.control.extend_from_slice(payload);
        if !is_complete {
            return Ok(None);
        }
        let payload = mem::take(&mut self.control);
        match control {
            Control::Ping => Ok(Some(Event::Ping(payload))),
            Control::Close => match payload.first_chunk().copied().map(u16::from_be_bytes) {
                None | Some(NORMAL_CLOSURE) => Ok(Some(Event::End)),
                // A proxy sends such a status when it has lost the controller.
                Some(status) => Err(io::Error::other(format!("the peer closed it with WebSocket status {status}"))),
            },
            Control::Pong | Control::Reserved(_) => Ok(None),
        }
    }
}

/// Returns twice the size for a large frame. The half that is never touched costs no memory.
///
/// glibc keeps up to twice its largest freed block, of at most 32 MiB, and gives the rest back to the system. A frame
/// and what it decodes to take more than twice the frame, so each reply would otherwise pay for fresh pages.
fn capacity_for(size: usize) -> usize {
    if (64 << 10..16 << 20).contains(&size) { size * 2 } else { size }
}

fn malformed(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("it broke the WebSocket protocol with {what}"))
}

#[cfg(test)]
mod tests {
    use tokio_tungstenite::tungstenite::protocol::frame::Frame;
    use tokio_tungstenite::tungstenite::protocol::{Role, WebSocket};

    use super::*;

    fn decode_in_pieces(mut bytes: &[u8], limit: usize, rng: &mut fastrand::Rng) -> io::Result<Vec<Event>> {
        let mut decoder = Decoder::new(limit);
        let mut events = Vec::new();
        while !bytes.is_empty() {
            let longest = bytes.len().min(1 << rng.u8(0..16));
            let mut piece = bytes.split_off(..rng.usize(1..=longest)).unwrap();
            while !piece.is_empty() {
                events.extend(decoder.decode(&mut piece)?);
            }
        }
        Ok(events)
    }

    #[test]
    fn messages_survive_any_fragmenting_and_splitting() {
        const LIMIT: usize = 70_000;
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut bytes, mut messages, mut pings) = (Vec::new(), Vec::new(), 0);
        for _ in 0..200 {
            let size = rng.choice([0, 1, 125, 126, 4096, 65_535, 65_536, LIMIT, LIMIT + 1]).unwrap();
            let mut message = vec![0; size];
            rng.fill(&mut message);
            let (mut rest, mut data) = (&message[..], Data::Text);
            loop {
                let size = if rng.bool() { rest.len() } else { rng.usize(..=rest.len()) };
                let part = rest.split_off(..size).unwrap().to_vec();
                let is_final = rest.is_empty() && rng.bool();
                Frame::message(part, OpCode::Data(data), is_final).format(&mut bytes).unwrap();
                if is_final {
                    break;
                }
                data = Data::Continue;
                Frame::ping(&b"hi"[..]).format(&mut bytes).unwrap();
                pings += 1;
            }
            messages.push(match size > LIMIT {
                true => Event::TooLarge(message[..KEPT_START].to_vec()),
                false => Event::Message(message),
            });
        }
        let events = decode_in_pieces(&bytes, LIMIT, &mut rng).unwrap();
        let (seen_pings, seen): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| *event == Event::Ping(b"hi".to_vec()));
        assert_eq!(seen_pings.len(), pings);
        assert!(seen == messages);
    }

    #[test]
    fn random_bytes_are_refused_or_stay_within_the_limit() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut refused = 0;
        for _ in 0..5000 {
            let mut bytes = [0; 200];
            rng.fill(&mut bytes);
            bytes[0] &= 0x8f;
            match decode_in_pieces(&bytes, 64, &mut rng) {
                Ok(events) => assert!(!events.iter().any(|event| matches!(event, Event::Message(m) if m.len() > 64))),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 2500);
    }

    #[test]
    fn only_a_deliberate_close_is_a_clean_end() {
        let is_clean = |mut bytes: &[u8]| {
            let event = Decoder::new(8).poll_event(&mut Context::from_waker(std::task::Waker::noop()), &mut bytes);
            matches!(event, Poll::Ready(Ok(Event::End)))
        };
        let close = |status: u16| [[0x88, 2], status.to_be_bytes()].concat();
        assert!(is_clean(b"") && is_clean(b"\x88\x00") && is_clean(&close(1000)));
        assert!(!is_clean(b"\x81\x05he") && !is_clean(&close(1001)) && !is_clean(&close(1011)));
    }

    #[test]
    fn tungstenite_reads_what_we_write() {
        for size in [0, 1, 2, 3, 125, 126, 65_535, 65_536] {
            let text = "x".repeat(size);
            let mut bytes = Vec::new();
            encode_frame(&mut bytes, OpCode::Data(Data::Text), &[b"<", text.as_bytes()]);
            let mut server = WebSocket::from_raw_socket(Cursor::new(bytes), Role::Server, None);
            assert_eq!(server.read().unwrap().to_text().unwrap(), format!("<{text}"));
        }
    }
}
