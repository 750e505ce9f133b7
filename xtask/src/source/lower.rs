//! From the macro's tree to wire shapes.

use syn::LitStr;

use crate::release::Bounds;
use crate::shape::api::{Facade, Method};
use crate::shape::form::Form;
use crate::shape::{Field, Ty};
use juju_api_syntax::ast::{self, Item, Key, Output, Params, Releases, Version};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::resolve::{Guard, ResolvedMethod, resolve};

pub fn field(field: &ast::Field) -> Field {
    Field {
        also: field.also.as_ref().map(LitStr::value),
        name: unraw(&field.name),
        ..Field::new(&field.wire_name(), Ty::from_rust(&field.ty))
    }
}

pub fn facade(versions: &[Version]) -> syn::Result<Facade> {
    let mut errors = Vec::new();
    let resolved = resolve(versions, false, &mut errors);
    errors.into_iter().next().map_or(Ok(()), Err)?;
    Ok(Facade {
        versions: resolved.versions.iter().copied().collect(),
        methods: resolved.methods.iter().map(method).collect(),
    })
}

pub fn bounds(releases: &Releases) -> Bounds {
    let release = |bound: &Option<LitStr>| bound.as_ref()?.value().parse().ok();
    Bounds { since: release(&releases.since), until: release(&releases.until) }
}

fn method(resolved: &ResolvedMethod<'_>) -> Method {
    let guard = |guard: &Guard<'_>| {
        let known_to = guard.known_to.iter().map(|(version, releases)| (*version, bounds(releases)));
        (guard.path.iter().map(unraw).collect(), known_to.collect())
    };
    Method {
        name: unraw(&resolved.declared.name),
        wire: resolved.declared.wire_name(),
        form: form(resolved.declared),
        versions: resolved.versions.iter().copied().collect(),
        releases: bounds(&resolved.declared.releases),
        guards: resolved.guards.iter().map(guard).collect(),
    }
}

fn form(method: &ast::Method) -> Form {
    let (params_key, params) = match &method.params {
        Params::None => (None, None),
        Params::Whole(ty) => (None, Some(Ty::from_rust(ty))),
        Params::Keyed(key, ty) => (Some(key.wire_name()), Some(Ty::from_rust(ty))),
        Params::List(key, item) => (Some(key.wire_name()), Some(Ty::List(Box::new(Ty::from_rust(item))))),
    };
    let (list_key, item) = match &method.output {
        Output::One(item) => (None, item),
        Output::List { key, item, .. } => {
            (Some(key.as_ref().map_or_else(|| "results".to_owned(), Key::wire_name)), item)
        }
    };
    let (key, mut payload) = match item {
        Item::Nothing => (None, None),
        Item::Whole(ty) | Item::BesideError(ty) => (None, Some(Ty::from_rust(ty))),
        Item::Keyed(key, ty) => (Some(key.wire_name()), Some(Ty::from_rust(ty))),
    };
    let is_whole = matches!(method.output, Output::One(Item::Whole(_))) && method.watch.is_none();
    let error_key = method.error_key.as_ref().map(LitStr::value).or_else(|| (!is_whole).then(|| "error".to_owned()));
    let watcher = payload.take_if(|_| method.watch.is_some()).map(|ty| ty.to_string());
    Form { params_key, params, list_key, key, error_key, payload, watcher }
}
