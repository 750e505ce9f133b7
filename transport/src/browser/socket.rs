//! The page's `WebSocket`, as a stream and a sink of strings.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use futures_util::{Sink, Stream};
use js_sys::{Array, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{BinaryType, CloseEvent, MessageEvent, WebSocket};

use crate::TransportErrorKind::Disconnected;
use crate::{Target, TransportError};

/// The statuses of a deliberate close: "normal", and none at all.
const CLEAN_STATUSES: [u16; 2] = [1000, 1005];

pub(super) struct PageSocket(SendWrapper<Inner>);

struct Inner {
    socket: WebSocket,
    inbox: Rc<RefCell<Inbox>>,
    _handlers: [Closure<dyn FnMut(JsValue)>; 3],
}

#[derive(Default)]
struct Inbox {
    is_open: bool,
    messages: VecDeque<String>,
    /// The bytes in `messages`.
    size: usize,
    end: Option<Result<(), &'static str>>,
    reader: Option<Waker>,
}

impl Inbox {
    /// A page cannot slow the sender down, so the socket ends if its reader is more than `limit` bytes behind.
    fn receive(&mut self, event: &MessageEvent, limit: usize) {
        if self.size > limit {
            self.end.get_or_insert(Err("its messages were not read in time"));
        }
        if self.end.is_none() {
            let data = event.data();
            let from_bytes = || String::from_utf8_lossy(&Uint8Array::new(&data).to_vec()).into_owned();
            let text = data.as_string().unwrap_or_else(from_bytes);
            self.size += text.len();
            self.messages.push_back(text);
        }
    }

    fn close(&mut self, event: &CloseEvent) {
        self.end.get_or_insert(if CLEAN_STATUSES.contains(&event.code()) { Ok(()) } else { Err("it was cut") });
    }
}

impl PageSocket {
    pub async fn open(url: &str, protocols: &[String], target: &Target) -> Result<Self, TransportError> {
        let protocols: Array = protocols.iter().map(|protocol| JsValue::from_str(protocol)).collect();
        // The browser's own error would quote the subprotocols.
        let socket = WebSocket::new_with_str_sequence(url, &protocols)
            .map_err(|_| TransportError::invalid("the browser does not allow this page a WebSocket to it"))?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let (inbox, limit) = (Rc::new(RefCell::new(Inbox::default())), target.max_message_size);
        let handler = |handle: fn(&mut Inbox, JsValue, usize)| {
            let inbox = inbox.clone();
            Closure::<dyn FnMut(JsValue)>::new(move |event| {
                let mut inbox = inbox.borrow_mut();
                handle(&mut inbox, event, limit);
                inbox.reader.take().into_iter().for_each(Waker::wake);
            })
        };
        let on_open = handler(|inbox, _, _| inbox.is_open = true);
        let on_message = handler(|inbox, event, limit| inbox.receive(event.unchecked_ref(), limit));
        let on_close = handler(|inbox, event, _| inbox.close(event.unchecked_ref()));
        socket.set_onopen(Some(on_open.as_ref().unchecked_ref()));
        socket.set_onmessage(Some(on_message.as_ref().unchecked_ref()));
        socket.set_onclose(Some(on_close.as_ref().unchecked_ref()));
        let inner = Inner { socket, inbox, _handlers: [on_open, on_message, on_close] };

        let is_open = poll_fn(|cx| {
            let mut inbox = inner.inbox.borrow_mut();
            inbox.reader = Some(cx.waker().clone());
            if inbox.is_open || inbox.end.is_some() { Poll::Ready(inbox.is_open) } else { Poll::Pending }
        });
        match is_open.await {
            true => Ok(Self(SendWrapper::new(inner))),
            // A page is not told why.
            false => Err(TransportError::unreachable("it is down, or the browser does not trust its certificate")),
        }
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        self.socket.set_onopen(None);
        self.socket.set_onmessage(None);
        self.socket.set_onclose(None);
        let _ = self.socket.close();
    }
}

impl Stream for PageSocket {
    type Item = Result<String, TransportError>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let mut inbox = self.0.inbox.borrow_mut();
        if let Some(message) = inbox.messages.pop_front() {
            inbox.size -= message.len();
            return Poll::Ready(Some(Ok(message)));
        }
        inbox.reader = Some(cx.waker().clone());
        let Some(end) = &mut inbox.end else { return Poll::Pending };
        Poll::Ready(std::mem::replace(end, Ok(())).err().map(|why| Err(TransportError::new(Disconnected, why))))
    }
}

/// The browser buffers what is sent.
impl Sink<String> for PageSocket {
    type Error = TransportError;

    fn poll_ready(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), TransportError>> {
        Poll::Ready(Ok(()))
    }

    fn start_send(self: Pin<&mut Self>, text: String) -> Result<(), TransportError> {
        self.0.socket.send_with_str(&text).map_err(|_| TransportError::new(Disconnected, "it is not open"))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), TransportError>> {
        Poll::Ready(Ok(()))
    }

    fn poll_close(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Result<(), TransportError>> {
        let _ = self.0.socket.close();
        Poll::Ready(Ok(()))
    }
}
