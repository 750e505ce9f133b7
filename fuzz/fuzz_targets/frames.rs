//! WebSocket frames, and the id at the front of each message. Both are private, so they are compiled in from source.
#![no_main]
#![allow(dead_code)]

#[path = "../../transport/src/rpc/envelope.rs"]
mod envelope;
#[path = "../../transport/src/native/websocket/frames.rs"]
mod frames;

use std::task::{Context, Poll, Waker};

use frames::{Decoder, Event};
use juju_api::transport::Request;

const LIMIT: usize = 200;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&piece, bytes)) = input.split_first() else { return };
    let mut reader = tokio::io::BufReader::with_capacity(usize::from(piece) + 1, bytes);
    let mut decoder = Decoder::new(LIMIT);
    while let Poll::Ready(Ok(event)) = decoder.poll_event(&mut Context::from_waker(Waker::noop()), &mut reader) {
        match event {
            Event::Message(message) => {
                assert!(message.len() <= LIMIT);
                envelope::request_id(&message);
            }
            Event::TooLarge(start) => _ = envelope::leading_request_id(&start),
            Event::Ping(payload) => assert!(payload.len() <= 125),
            Event::End => break,
        }
    }
});
