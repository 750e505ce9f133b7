//! The inside of every facade client.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use juju_api_transport::{Deadline, Reply, Request};

use super::amend::amend;
use super::exchange::{Outgoing, exchange};
use super::negotiate::{GuardedFields, VersionOptions, check_facade, choose};
use super::watcher::{FinishOnDrop, Origin};
use super::{Call, Declared, FacadeInfo, Method, MethodInfo, Output, Pairs, Session, Sessions, WatchStart, Watcher};
use crate::wire::{Decoded, Reader, View, Wire};
use crate::{Error, ErrorKind, Result};

/// A client that [`facade!`](crate::facade) declared. A connection makes one with `facade::<F>()`.
pub trait Facade: Declared + Clone + Send + Sync + 'static {
    #[doc(hidden)]
    fn from_handle(handle: Handle) -> Self;
}

#[derive(Clone)]
pub struct Handle {
    sessions: Arc<dyn Sessions>,
    options: VersionOptions,
    deadline: Deadline,
    is_optional: bool,
}

impl Handle {
    /// A client, if the connection shares a version of its facade.
    pub fn client<F: Facade>(sessions: Arc<dyn Sessions>) -> Result<F> {
        let mut handle = Self::new(sessions);
        handle.options.extensions.add(F::INFO);
        check_facade(F::INFO, &handle.options, &handle.sessions.latest())?;
        Ok(F::from_handle(handle))
    }

    pub fn new(sessions: Arc<dyn Sessions>) -> Self {
        let options = VersionOptions { extensions: sessions.extensions(), ..VersionOptions::default() };
        Self { sessions, options, deadline: Deadline::Default, is_optional: false }
    }

    /// Returns a handle for the calls of a watcher that this one started on `session`.
    fn for_watcher(&self, session: Arc<Session>) -> Self {
        Self { options: self.options.for_watcher(), ..Self::new(Arc::new(session)) }
    }

    pub fn pin(&self, version: u32) -> Self {
        let mut handle = self.clone();
        handle.options.pinned = Some(version);
        handle
    }

    pub fn waive(&self, guard: &str) -> Self {
        let mut handle = self.clone();
        handle.options.waived.push(guard.into());
        handle
    }

    pub fn with_timeout(&self, timeout: Option<Duration>) -> Self {
        Self { deadline: timeout.map_or(Deadline::Never, Deadline::After), ..self.clone() }
    }

    pub fn optional(&self) -> Self {
        Self { is_optional: true, ..self.clone() }
    }

    pub fn supports(&self, method: &MethodInfo) -> bool {
        self.choose(method, &GuardedFields::default(), &self.sessions.latest()).is_ok()
    }

    pub fn versions(&self, facade: &FacadeInfo) -> Vec<u32> {
        self.options.shared_versions(facade, &self.sessions.latest())
    }

    pub fn call<P: Wire, R: Output>(&self, method: Method<P, R>, params: &P) -> Call<R> {
        self.prepare(method.info(), params).into_call()
    }

    pub fn watch<P: Wire, W: Watcher>(&self, method: Method<P, WatchStart<W>>, params: &P) -> Call<W> {
        let prepared = self.prepare(method.info(), params);
        Call::new(FinishOnDrop::new(async move {
            let (origin, start): (_, WatchStart<W>) = prepared.start_watching().await?;
            Ok(origin.adopt(start))
        }))
    }

    pub fn watch_each<P: Wire, W: Watcher>(
        &self,
        method: Method<P, Vec<Result<WatchStart<W>>>>,
        params: &P,
    ) -> Call<Vec<Result<W>>> {
        let prepared = self.prepare(method.info(), params);
        Call::new(FinishOnDrop::new(async move {
            let (origin, starts): (_, Vec<Result<WatchStart<W>>>) = prepared.start_watching().await?;
            // Adopted before the count is checked, so that they are stopped if it is wrong.
            let watchers: Vec<_> = starts.into_iter().map(|start| start.map(|start| origin.adopt(start))).collect();
            prepared.check_count(Some(watchers.len()))?;
            Ok(watchers)
        }))
    }

    /// Does everything that needs the parameters, so that the call need not borrow them.
    pub(super) fn prepare(&self, method: &'static MethodInfo, params: &dyn Wire) -> Prepared {
        let view = params.view();
        let length = |list: &View<'_>| {
            if let View::List(items) = list { Some(items.count()) } else { None }
        };
        let takes_nothing = method.params_key.is_none() && matches!(view, View::Record(info, _) if info.is_empty());
        Prepared {
            handle: self.clone(),
            method,
            watcher_id: None,
            params: (!takes_nothing).then(|| method.encode_params(params)).transpose(),
            guarded: self.options.guarded_fields(method, &view),
            inputs: match method.form.pairs {
                Pairs::No => None,
                Pairs::WithList => length(&view),
                Pairs::WithField(name) => view.field(name).as_ref().and_then(length),
            },
        }
    }

    fn choose(&self, method: &MethodInfo, fields: &GuardedFields, session: &Session) -> Result<u32> {
        let version = choose(method, fields, &self.options, session)?;
        if let Some(watcher) = method.watcher {
            choose(watcher.next, &GuardedFields::default(), &self.options.for_watcher(), session)?;
        }
        Ok(version)
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").field("pinned", &self.options.pinned).finish_non_exhaustive()
    }
}

/// A call with its parameters encoded.
pub(super) struct Prepared {
    handle: Handle,
    method: &'static MethodInfo,
    pub watcher_id: Option<crate::values::Text>,
    /// An error if a `#[serde]` field failed to serialize.
    params: serde_json::Result<Option<String>>,
    guarded: GuardedFields,
    /// How many items the reply must have.
    inputs: Option<usize>,
}

impl Prepared {
    pub fn into_call<R: Output>(self) -> Call<R> {
        Call::new(async move {
            let (_, output) = self.run::<R>().await?;
            self.check_count(output.item_count())?;
            Ok(output)
        })
    }

    /// Sends without waiting for a reply.
    pub fn send(&self) {
        let session = self.handle.sessions.latest();
        if let Ok(version) = self.choose_version(&session) {
            let mut request = self.request();
            request.version = version;
            session.transport.send(request);
        }
    }

    async fn run<R: Output>(&self) -> Result<(Arc<Session>, R)> {
        let mut outcome = None;
        let mut read = |reader: &mut Reader<'_>| -> Decoded {
            outcome = Some(R::decode(self.method, reader)?);
            Ok(())
        };
        let session = exchange(self, &mut read).await?;
        match outcome {
            Some(Ok(output)) => Ok((session, output)),
            Some(Err(refusal)) => Err(Error::from(refusal).context(self.method)),
            None => Err(self.bad_reply("the reply holds no response".to_owned())),
        }
    }

    async fn start_watching<R: Output>(&self) -> Result<(Origin, R)> {
        let (session, output) = self.run().await?;
        Ok((Origin::new(self.handle.sessions.clone(), self.handle.for_watcher(session)), output))
    }

    fn check_count(&self, outputs: Option<usize>) -> Result<()> {
        match (self.inputs, outputs) {
            (Some(inputs), Some(outputs)) if inputs != outputs => {
                Err(self.bad_reply(format!("sent {inputs} items, but the reply has {outputs}")))
            }
            _ => Ok(()),
        }
    }

    fn bad_reply(&self, message: String) -> Error {
        Error::msg(ErrorKind::BadReply, message).context(self.method)
    }
}

impl Outgoing for Prepared {
    fn sessions(&self) -> &dyn Sessions {
        &*self.handle.sessions
    }

    fn request(&self) -> Request<'_> {
        let mut request = Request::new(self.method.facade.name, 0, self.method.name);
        request.id = self.watcher_id.as_deref();
        request.params = self.params.as_ref().ok().and_then(Option::as_deref);
        request.description = Some(self.method);
        request.is_optional = self.handle.is_optional;
        request.deadline = match self.handle.deadline {
            Deadline::Default if self.method.no_deadline => Deadline::Never,
            chosen => chosen,
        };
        request
    }

    fn choose_version(&self, session: &Session) -> Result<u32> {
        self.params.as_ref().map_err(|error| Error::new(ErrorKind::InvalidInput, error.to_string()))?;
        self.handle.choose(self.method, &self.guarded, session)
    }

    fn amend(&self, reply: Reply) -> Reply {
        amend(self.method, self.request().params, reply)
    }
}

/// What every client has besides its facade's methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __client {
    ($name:ident $(extends $base:ty)?) => {
        #[allow(deprecated, clippy::init_numbered_fields)]
        impl $crate::Facade for $name {
            #[inline]
            fn from_handle(handle: $crate::__private::Handle) -> Self {
                Self { $(1: <$base as $crate::Facade>::from_handle($crate::__private::Clone::clone(&handle)),)? 0: handle }
            }
        }

        $(
            #[allow(deprecated)]
            impl ::core::ops::Deref for $name {
                type Target = $base;

                fn deref(&self) -> &$base {
                    &self.1
                }
            }
        )?

        #[allow(dead_code, deprecated)]
        impl $name {
            /// A client that calls only this version, instead of the highest that can carry each call.
            #[inline]
            #[must_use]
            pub fn pin(&self, version: u32) -> Self {
                <Self as $crate::Facade>::from_handle(self.0.pin(version))
            }

            /// A client that skips one guard, named as in its error, for a controller known to honour the field.
            #[inline]
            #[must_use]
            pub fn waive(&self, guard: &str) -> Self {
                <Self as $crate::Facade>::from_handle(self.0.waive(guard))
            }

            /// A client whose calls wait this long for a reply, or with `None` for as long as it takes.
            #[inline]
            #[must_use]
            pub fn with_timeout(
                &self,
                timeout: impl ::core::convert::Into<::core::option::Option<::core::time::Duration>>,
            ) -> Self {
                <Self as $crate::Facade>::from_handle(self.0.with_timeout(timeout.into()))
            }

            /// Marks this client's calls with `Request::is_optional`.
            #[doc(hidden)]
            #[inline]
            pub fn __optional(&self) -> Self {
                <Self as $crate::Facade>::from_handle(self.0.optional())
            }

            /// Returns whether the controller serves a version that has this method.
            pub fn supports<P, R>(&self, method: $crate::Method<P, R>) -> bool {
                self.0.supports(method.info())
            }

            /// Returns the versions that this client and the controller share, in ascending order.
            #[inline]
            pub fn versions(&self) -> $crate::__private::Vec<u32> {
                self.0.versions(<Self as $crate::__private::Declared>::INFO)
            }
        }
    };
}
