//! Watchers as streams.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, Stream};

use super::handle::Prepared;
use super::{Call, Handle, MethodInfo, Sessions, WatcherInfo};
use crate::Result;
use crate::values::Text;
use crate::wire::Wire;

/// A stream of events that [`facade!`](crate::facade) declared, such as `StringsWatcher`.
pub trait Watcher: FromEvents<Self::Event> + Send + 'static {
    /// What the watcher reports.
    type Event: Wire + Default;
}

pub trait FromEvents<E> {
    const WATCHER: &'static WatcherInfo;

    fn from_events(events: EventStream<E>) -> Self;
}

/// The reply that starts a watcher. Clients turn it into the stream; only mocks and fakes meet it.
#[non_exhaustive]
pub struct WatchStart<W: Watcher> {
    /// Names the watcher, on that socket only.
    pub id: Text,
    /// Unused by the kinds of watcher whose first event comes from `Next`.
    pub first_event: W::Event,
}

impl<W: Watcher> WatchStart<W> {
    /// A watcher with this id and first event.
    pub fn new(id: impl Into<Text>, first_event: W::Event) -> Self {
        Self { id: id.into(), first_event }
    }
}

impl<W: Watcher> fmt::Debug for WatchStart<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchStart").field("id", &self.id).finish_non_exhaustive()
    }
}

/// The socket that started a watcher. On any other, its id would name some other watcher.
#[derive(Clone)]
pub(super) struct Origin {
    socket: Handle,
    /// A watcher is a handle too: it keeps the connection open.
    _connection: Arc<dyn Sessions>,
}

impl Origin {
    pub fn new(connection: Arc<dyn Sessions>, socket: Handle) -> Self {
        Self { socket, _connection: connection }
    }

    pub fn adopt<W: Watcher>(&self, start: WatchStart<W>) -> W {
        W::from_events(EventStream {
            running: Some(Running { origin: self.clone(), info: W::WATCHER, id: start.id }),
            first: W::WATCHER.first_event_at_start.then_some(start.first_event),
            pending: None,
        })
    }
}

/// A watcher on the controller, which stops when this is dropped.
struct Running {
    origin: Origin,
    info: &'static WatcherInfo,
    /// Empty once it has been stopped.
    id: Text,
}

impl Running {
    fn prepare(&self, method: &'static MethodInfo) -> Prepared {
        let mut prepared = self.origin.socket.prepare(method, &());
        prepared.watcher_id = Some(self.id.clone());
        prepared
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.id.is_empty() {
            self.prepare(self.info.stop).send();
        }
    }
}

pub struct EventStream<E> {
    running: Option<Running>,
    first: Option<E>,
    /// Kept between polls, since an abandoned `Next` would lose its event.
    pending: Option<Call<E>>,
}

impl<E> Unpin for EventStream<E> {}

impl<E: Wire + Default> EventStream<E> {
    pub fn stop(self) -> Call<()> {
        let running = self.running;
        Call::new(async move {
            let Some(mut running) = running else {
                return Ok(());
            };
            let stopped = running.prepare(running.info.stop).into_call().await;
            running.id = Text::default();
            stopped
        })
    }

    pub async fn try_next(&mut self) -> Result<Option<E>> {
        futures_util::TryStreamExt::try_next(self).await
    }
}

impl<E: Wire + Default> Stream for EventStream<E> {
    type Item = Result<E>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<E>>> {
        let this = self.get_mut();
        if let Some(first) = this.first.take() {
            return Poll::Ready(Some(Ok(first)));
        }
        let Some(running) = &this.running else {
            return Poll::Ready(None);
        };
        let next = this.pending.get_or_insert_with(|| running.prepare(running.info.next).into_call());
        let event = ready!(next.poll_unpin(context));
        this.pending = None;
        if event.is_err() {
            this.running = None;
        }
        Poll::Ready(Some(event))
    }
}

impl<E> fmt::Debug for EventStream<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.running {
            Some(running) => write!(f, "id {}", running.id),
            None => f.write_str("ended"),
        }
    }
}

/// Sees a watcher's start through even if the caller stops waiting, since only the reply says what to stop.
pub(super) struct FinishOnDrop<T: Send + 'static> {
    future: BoxFuture<'static, T>,
    is_under_way: bool,
}

impl<T: Send + 'static> FinishOnDrop<T> {
    pub fn new(future: impl Future<Output = T> + Send + 'static) -> Self {
        Self { future: Box::pin(future), is_under_way: false }
    }
}

impl<T: Send + 'static> Future for FinishOnDrop<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let poll = self.future.poll_unpin(context);
        self.is_under_way = poll.is_pending();
        poll
    }
}

impl<T: Send + 'static> Drop for FinishOnDrop<T> {
    fn drop(&mut self) {
        if self.is_under_way {
            juju_api_transport::rt::try_spawn(
                std::mem::replace(&mut self.future, Box::pin(std::future::pending())).map(drop),
            );
        }
    }
}

/// Makes a watcher facade's struct a stream.
#[doc(hidden)]
#[macro_export]
macro_rules! __stream {
    ($name:ident, $event:ty, $id_key:literal, $first_event_at_start:literal) => {
        #[allow(deprecated)]
        impl $crate::Watcher for $name {
            type Event = $event;
        }

        #[allow(deprecated)]
        impl $crate::__private::FromEvents<$event> for $name {
            const WATCHER: &'static $crate::__private::WatcherInfo = &$crate::__private::WatcherInfo {
                id_key: $id_key,
                first_event_at_start: $first_event_at_start,
                next: Self::NEXT.info(),
                stop: Self::STOP.info(),
            };

            #[inline]
            fn from_events(events: $crate::__private::EventStream<$event>) -> Self {
                Self(events)
            }
        }

        #[allow(deprecated)]
        impl $crate::__private::Stream for $name {
            type Item = $crate::Result<$event>;

            #[inline]
            fn poll_next(
                mut self: ::core::pin::Pin<&mut Self>,
                context: &mut ::core::task::Context<'_>,
            ) -> ::core::task::Poll<::core::option::Option<Self::Item>> {
                $crate::__private::Stream::poll_next(::core::pin::Pin::new(&mut self.0), context)
            }
        }

        #[allow(dead_code, deprecated)]
        impl $name {
            /// Waits for the next event. The first describes how things stand at the start.
            ///
            /// Cancelling this loses no event. An error, a cut link included, ends the watcher:
            /// after it comes `None`.
            #[inline]
            pub async fn try_next(&mut self) -> $crate::Result<::core::option::Option<$event>> {
                self.0.try_next().await
            }

            /// Stops the watcher and waits for the controller to confirm. Dropping it stops it without waiting.
            #[inline]
            pub fn stop(self) -> $crate::Call<()> {
                self.0.stop()
            }
        }
    };
}
