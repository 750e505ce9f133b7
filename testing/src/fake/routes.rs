//! The table from declared methods to their handlers.

use std::collections::HashMap;

use juju_api::{Method, Output, Wire};
use juju_api_facades::__private::MethodInfo;

use super::fields;
use super::prelude::*;
use super::watchers::Watchers;
use crate::server::{Incoming, Peer};

/// One call by a user who has logged in.
pub(super) struct Call<'a> {
    pub state: &'a mut State,
    pub user: &'a UserTag,
    pub peer: &'a Peer,
    pub version: u32,
    pub watchers: &'a Watchers,
}

impl Call<'_> {
    /// Returns the model of this connection. For a connection to the controller, the controller's own.
    pub fn model(&self, needs: Access) -> Result<&Model> {
        let uuid = self.peer.model.as_deref().unwrap_or(&self.state.controller_model);
        self.state.model_for(self.user, uuid, &needs)
    }

    pub fn model_mut(&mut self, needs: Access) -> Result<&mut Model> {
        let tag = self.model(needs)?.tag.clone();
        self.state.model_mut(tag.id())
    }

    pub fn is_superuser(&self) -> bool {
        self.state.is_superuser(self.user)
    }

    pub fn need_superuser(&self) -> Result<()> {
        ensure(self.is_superuser(), permission_denied)
    }

    /// Users may ask about themselves, and superusers about anyone.
    pub fn need_to_be(&self, user: &UserTag) -> Result<()> {
        ensure(self.user == user || self.is_superuser(), permission_denied)
    }
}

/// Answers each item of a bulk call by itself.
pub(super) fn each<I, T>(items: Vec<I>, answer: impl FnMut(I) -> Result<T>) -> Result<Vec<Result<T>>> {
    Ok(items.into_iter().map(answer).collect())
}

type Handler = Box<dyn Fn(&mut Call<'_>, &str) -> Result<String> + Send + Sync>;

struct Route {
    method: &'static MethodInfo,
    modelled: &'static str,
    handler: Handler,
}

/// Every way to add a route takes `modelled`: the request's fields that the handler acts on, in the
/// form that [`fields::first_ignored`] reads. A request that sets any other is refused.
#[derive(Default)]
pub(super) struct Routes(HashMap<String, Vec<Route>>);

impl Routes {
    /// The handler checks the user's permission itself.
    pub fn on<P: Wire + Default, R: Output>(
        &mut self,
        method: Method<P, R>,
        modelled: &'static str,
        handler: impl Fn(&mut Call<'_>, P) -> Result<R> + Send + Sync + 'static,
    ) {
        let handler: Handler = Box::new(move |call, params| {
            let response = handler(call, method.decode_params(params)?)?;
            Ok(method.encode_response(&response))
        });
        self.0.entry(method.to_string()).or_default().push(Route { method: method.info(), modelled, handler });
    }

    /// [`on`](Self::on), for each item of a bulk call.
    pub fn on_each<I, T: 'static>(
        &mut self,
        method: Method<Vec<I>, Vec<Result<T>>>,
        modelled: &'static str,
        handler: fn(&mut Call<'_>, I) -> Result<T>,
    ) where
        Vec<I>: Wire,
        Vec<Result<T>>: Output,
    {
        self.on(method, modelled, move |call, items| each(items, |item| handler(call, item)));
    }

    /// For a method that needs read access to the connection's model.
    pub fn read<P: Wire + Default, R: Output>(
        &mut self,
        method: Method<P, R>,
        modelled: &'static str,
        handler: fn(&Model, P) -> Result<R>,
    ) {
        self.on(method, modelled, move |call, params| handler(call.model(Access::Read)?, params));
    }

    pub fn read_each<I, T: 'static>(
        &mut self,
        method: Method<Vec<I>, Vec<Result<T>>>,
        modelled: &'static str,
        handler: fn(&Model, I) -> Result<T>,
    ) where
        Vec<I>: Wire,
        Vec<Result<T>>: Output,
    {
        self.on(method, modelled, move |call, items| {
            let model = call.model(Access::Read)?;
            each(items, |item| handler(model, item))
        });
    }

    /// For a method that needs write access to the connection's model.
    pub fn write<P: Wire + Default, R: Output>(
        &mut self,
        method: Method<P, R>,
        modelled: &'static str,
        handler: fn(&mut Model, P) -> Result<R>,
    ) {
        self.on(method, modelled, move |call, params| handler(call.model_mut(Access::Write)?, params));
    }

    pub fn write_each<I, T: 'static>(
        &mut self,
        method: Method<Vec<I>, Vec<Result<T>>>,
        modelled: &'static str,
        handler: fn(&mut Model, I) -> Result<T>,
    ) where
        Vec<I>: Wire,
        Vec<Result<T>>: Output,
    {
        self.on(method, modelled, move |call, items| {
            let model = call.model_mut(Access::Write)?;
            each(items, |item| handler(model, item))
        });
    }

    /// Returns each method, with its `modelled` fields.
    #[cfg(test)]
    pub fn modelled(&self) -> impl Iterator<Item = (&'static MethodInfo, &'static str)> {
        self.0.values().flatten().map(|route| (route.method, route.modelled))
    }

    /// Gives the JSON of the response.
    pub fn serve(&self, call: &mut Call<'_>, incoming: &Incoming) -> Result<String> {
        let mut routes = self.0.get(&format!("{}.{}", incoming.facade, incoming.method)).into_iter().flatten();
        let route = routes.find(|route| route.method.versions.contains(&incoming.version));
        let route = route.ok_or_else(|| unmodelled(format_args!("{incoming:?}")))?;
        match fields::first_ignored(route.method, &incoming.params, route.modelled) {
            Some(field) => Err(unmodelled(format_args!("the field `{field}` of {incoming:?}"))),
            None => (route.handler)(call, &incoming.params.to_string()),
        }
    }
}
