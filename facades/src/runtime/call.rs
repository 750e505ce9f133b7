use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;

use crate::{BulkError, Error, ErrorKind, Result};

/// A call that is ready to go. Await it to send it.
///
/// It borrows nothing, so it can be spawned or stored. Dropping it is safe at any point, though a
/// request that has left cannot be called back.
#[must_use = "nothing is sent until the call is awaited"]
pub struct Call<T>(BoxFuture<'static, Result<T>>);

impl<T> Call<T> {
    pub(super) fn new(future: impl Future<Output = Result<T>> + Send + 'static) -> Self {
        Self(Box::pin(future))
    }
}

impl<T: Send + 'static> Call<Vec<Result<T>>> {
    /// For a bulk call with one input: makes that item's outcome the call's own.
    pub fn one(self) -> Call<T> {
        Call::new(async move {
            match <[_; 1]>::try_from(self.await?) {
                Ok([outcome]) => outcome,
                Err(items) => {
                    Err(Error::msg(ErrorKind::BadReply, format!("expected one result, but got {}", items.len())))
                }
            }
        })
    }

    /// Makes any item's failure the call's error, which holds a [`BulkError`] with every item's result.
    pub fn all(self) -> Call<Vec<T>>
    where
        T: Sync,
    {
        Call::new(async move { BulkError::check(self.await?) })
    }
}

impl<T> Future for Call<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        self.0.as_mut().poll(context)
    }
}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").finish_non_exhaustive()
    }
}
