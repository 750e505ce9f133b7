use std::sync::{Mutex, MutexGuard, PoisonError};

/// A test's failed assertion must not turn every later step into a second panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
