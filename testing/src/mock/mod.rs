//! A stand-in that answers the methods that a test names, and no others.

mod received;
mod script;
mod socket;

use std::fmt;
use std::future::ready;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use juju_api::types::Version;
use juju_api::{Config, Connection, Error, ErrorKind, Facade, Method, Output, Result, Wire};

pub use self::received::Received;
use self::script::{Rule, Script};
use crate::double;
use crate::sync::lock;

/// A controller that gives typed answers to the methods that a test names, and keeps a record of the calls.
///
/// Any login succeeds, and so does stopping a watcher. Every other call without an answer fails, and shows itself.
/// Clones share the answers and the record.
#[derive(Clone, Default)]
pub struct Mock {
    script: Arc<Mutex<Script>>,
}

impl Mock {
    /// A mock that says that it is Juju 3.6.11, and serves every declared version of every facade.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers every call of `method` with what `answer` makes of its parameters. It replaces an earlier `on`.
    ///
    /// An error is sent as the controller's refusal, unless it was made from a
    /// [`TransportError`](juju_api::transport::TransportError): then the link fails in that way.
    pub fn on<P: Wire + Default, R: Output>(
        &self,
        method: Method<P, R>,
        mut answer: impl FnMut(P) -> Result<R> + Send + 'static,
    ) -> &Self {
        self.on_async(method, move |params| ready(answer(params)))
    }

    /// As [`on`](Self::on), for an answer that comes later or never, such as a watcher's next event.
    pub fn on_async<P: Wire + Default, R: Output, F: Future<Output = Result<R>> + Send + 'static>(
        &self,
        method: Method<P, R>,
        mut answer: impl FnMut(P) -> F + Send + 'static,
    ) -> &Self {
        let rule = Rule::new(method.info(), move |params| {
            let outcome = answer(method.decode_params(params)?);
            Ok(outcome.map(move |outcome| Ok(method.encode_response(&outcome?))).boxed())
        });
        lock(&self.script).always(rule);
        self
    }

    /// Answers one call of `method`. Such answers are used in order, and before that of [`on`](Self::on).
    pub fn once<P: Wire + Default, R: Output>(&self, method: Method<P, R>, answer: Result<R>) -> &Self {
        let response = answer.map(|response| method.encode_response(&response));
        lock(&self.script).once(Rule::new(method.info(), move |_| Ok(ready(response.clone()).boxed())));
        self
    }

    /// Serves only these versions of a facade, or with none, not the facade. It counts from the next login.
    pub fn serve<F: Facade>(&self, versions: impl IntoIterator<Item = u32>) -> &Self {
        lock(&self.script).served.insert(F::INFO.name, versions.into_iter().collect());
        self
    }

    /// Says at the next login that it is this release of Juju.
    pub fn server_version(&self, version: Version) -> &Self {
        lock(&self.script).server_version = Some(version);
        self
    }

    /// Also answers and records the calls that the library can do without, such as its read of the status before a change.
    ///
    /// By default the mock refuses them as `not implemented`, and leaves them out of [`received`](Self::received).
    pub fn answer_optional_calls(&self) -> &Self {
        lock(&self.script).answers_optional_calls = true;
        self
    }

    /// A configuration that reaches this mock. It may be given any model's UUID.
    pub fn config(&self) -> Config {
        double::config(self.clone())
    }

    /// Connects to this mock. A facade of your own must have been named to it by now, since a login lists the facades.
    pub async fn connect(&self) -> Result<Connection> {
        Connection::connect(self.config()).await
    }

    /// Returns the parameters of each call of `method` so far, in order.
    ///
    /// # Panics
    ///
    /// If a raw call gave the method parameters that do not fit its type.
    #[track_caller]
    pub fn calls<P: Wire + Default, R: Output>(&self, method: Method<P, R>) -> Vec<P> {
        let received = self.received();
        let calls = received.iter().filter(|call| call.is_of(method.info()));
        match calls.map(|call| method.decode_params(&call.params)).collect() {
            Ok(calls) => calls,
            Err(error) => panic!("{error}"),
        }
    }

    /// Returns every call so far, in order, but for the logins that the mock answered by itself.
    pub fn received(&self) -> Vec<Received> {
        lock(&self.script).received.clone()
    }

    /// Fails if a call had no answer, even one whose error was ignored, or if an answer of [`once`](Self::once) is left.
    pub fn verify(&self) -> Result<()> {
        let faults = lock(&self.script).faults();
        if faults.is_empty() { Ok(()) } else { Err(Error::new(ErrorKind::Other, faults.join("; "))) }
    }
}

impl fmt::Debug for Mock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mock").field("received", &self.received()).finish_non_exhaustive()
    }
}
