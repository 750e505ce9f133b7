//! The few frames of SPDY/3.1 that a command needs. Kubernetes uses no flow control, and no header of its answers.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

const CONTROL: u32 = 0x8003_0000;
const SYN_STREAM: u32 = CONTROL | 1;
const SYN_REPLY: u32 = CONTROL | 2;
const PING: u32 = CONTROL | 6;
const FIN: u32 = 1 << 24;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];

pub(super) enum Frame {
    Accepted,
    Data { stream: u32, bytes: Vec<u8> },
    Other,
}

fn frame(kind: u32, flags: u32, payload: &[u8]) -> Vec<u8> {
    [&kind.to_be_bytes(), &(flags | payload.len() as u32).to_be_bytes(), payload].concat()
}

/// Opens a stream. The headers of all streams are one zlib stream, which stream 1 starts, here of stored blocks.
pub(super) fn open(stream: u32, kind: &str) -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat();
    let headers = [&1_u32.to_be_bytes()[..], &text("streamtype"), &text(kind)].concat();
    let stored = |block: &[u8]| {
        let size = block.len() as u16;
        [&[0][..], &size.to_le_bytes(), &(!size).to_le_bytes(), block].concat()
    };
    let start: &[u8] = if stream == 1 { &ZLIB_HEADER } else { &[] };
    // The empty block is zlib's flush.
    frame(SYN_STREAM, 0, &[&stream.to_be_bytes()[..], &[0; 6], start, &stored(&headers), &stored(&[])].concat())
}

/// No bytes end the stream.
pub(super) fn data(stream: u32, bytes: &[u8]) -> Vec<u8> {
    frame(stream, if bytes.is_empty() { FIN } else { 0 }, bytes)
}

pub(super) fn ping() -> Vec<u8> {
    frame(PING, 0, &1_u32.to_be_bytes())
}

pub(super) async fn read(socket: &mut (impl AsyncRead + Unpin)) -> io::Result<Frame> {
    let kind = socket.read_u32().await?;
    let mut bytes = vec![0; (socket.read_u32().await? % FIN) as usize];
    socket.read_exact(&mut bytes).await?;
    Ok(match kind {
        SYN_REPLY => Frame::Accepted,
        stream @ ..0x8000_0000 => Frame::Data { stream, bytes },
        _ => Frame::Other,
    })
}
