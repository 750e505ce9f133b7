//! Calls from code that is not async: build scripts, plain tests and small tools.

/// Waits on this thread for any operation, or for an `async` block of them.
///
/// Sockets, timers and background tasks run on one thread that the whole process shares, and that starts on first use.
/// So a connection or a watch stays alive between calls, and any thread may use it.
///
/// ```no_run
/// use juju_api::blocking::block_on;
/// use juju_api::{Model, Wait};
///
/// fn main() -> juju_api::Result<()> {
///     let model = block_on(Model::connect_current())?;
///     let database = block_on(model.deploy("postgresql"))?;
///     block_on(model.wait(Wait::active([&database])))?;
///     Ok(())
/// }
/// ```
///
/// In async code, use `.await`: like any blocking call, this holds up the other tasks of the thread.
///
/// # Panics
///
/// Panics if the system refuses to start the shared thread, or if it is called on that thread, from a callback such
/// as [`Config::credentials_with`](crate::Config::credentials_with).
pub fn block_on<F: IntoFuture>(operation: F) -> F::Output {
    juju_api_transport::rt::block_on(operation)
}
