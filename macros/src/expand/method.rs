//! A method's constant, and the one-line function that calls it.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::{Ident, LitStr};

use super::{checks, docs, optional};
use juju_api_syntax::ast::{Header, Item, Key, Method, Output, Params, Releases};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::resolve::{Guard, ResolvedMethod};

pub fn constant_name(method: &Ident) -> Ident {
    format_ident!("{}", unraw(method).to_uppercase(), span = method.span())
}

pub fn constant(rt: &TokenStream, header: &Header, resolved: &ResolvedMethod<'_>) -> TokenStream {
    let method = resolved.declared;
    let (name, wire, versions) = (constant_name(&method.name), method.wire_name(), &resolved.versions);
    let doc = format!("Describes `{}.{wire}`, for mocks and version checks.", docs::facade_name(header));
    let (visibility, lints) = (&method.visibility, method.attributes.only(&["allow"]));
    let (params, result) = (params_type(rt, method), result_type(rt, method));
    let rust_name = unraw(&method.name);
    let read_only = method.read.is_some();
    let no_deadline = method.no_deadline || (header.watcher.is_some() && method.name == "next");
    let releases = releases(&method.releases, rt);
    let guards = resolved.guards.iter().map(|declared| guard(rt, declared));
    let params_key = optional(rt, params_key(method).map(Key::wire_name));
    let form = result_form(rt, method);
    let path_checks = checks::paths(rt, &params, resolved.guards.iter().map(|guard| guard.path), method.pairs.as_ref());
    let type_checks = checks::unkeyed_types(rt, method);
    quote! {
        #[doc = #doc]
        #lints
        #visibility const #name: #rt::Method<#params, #result> = {
            #path_checks
            #type_checks
            #rt::method(&#rt::MethodInfo {
                facade: <Self as #rt::Declared>::INFO,
                name: #wire,
                rust_name: #rust_name,
                versions: &[#(#versions),*],
                releases: #releases,
                read_only: #read_only,
                no_deadline: #no_deadline,
                guards: &[#(#guards),*],
                params_key: #params_key,
                params: <#params as #rt::Wire>::shape,
                form: #form,
                payload: <#result as #rt::Output>::payload,
                watcher: <#result as #rt::Output>::WATCHER,
            })
        };
    }
}

pub fn function(rt: &TokenStream, header: &Header, resolved: &ResolvedMethod<'_>) -> TokenStream {
    let method = resolved.declared;
    let Method { attributes, visibility, name, .. } = method;
    let generated_doc = docs::method(header, resolved);
    let argument = match params_key(method) {
        Some(Key::Name(key)) => key.clone(),
        _ => Ident::new("params", Span::call_site()),
    };
    let (parameter, params) = match &method.params {
        Params::None => (quote!(), quote!(&())),
        Params::Whole(ty) => (quote!(#argument: &#ty), quote!(#argument)),
        Params::Keyed(_, ty) => (quote!(#argument: impl #rt::Into<#ty>), quote!(&#argument.into())),
        Params::List(_, item) => {
            (quote!(#argument: impl #rt::IntoIterator<Item = impl #rt::Into<#item>>), quote!(&#rt::list(#argument)))
        }
    };
    let call = match (&method.watch, &method.bulk) {
        (None, _) => quote!(call),
        (Some(_), None) => quote!(watch),
        (Some(_), Some(_)) => quote!(watch_each),
    };
    let inline = (!attributes.has("inline")).then(|| quote!(#[inline]));
    let output = per_item(rt, method, payload_type(method));
    let constant = constant_name(&method.name);
    quote! {
        #attributes
        #[doc = ""]
        #[doc = #generated_doc]
        #inline
        #visibility fn #name(&self, #parameter) -> #rt::Call<#output> {
            self.0.#call(Self::#constant, #params)
        }
    }
}

fn params_key(method: &Method) -> Option<&Key> {
    match &method.params {
        Params::None | Params::Whole(_) => None,
        Params::Keyed(key, _) | Params::List(key, _) => Some(key),
    }
}

fn params_type(rt: &TokenStream, method: &Method) -> TokenStream {
    match &method.params {
        Params::None => quote!(()),
        Params::Whole(ty) | Params::Keyed(_, ty) => quote!(#ty),
        Params::List(_, item) => quote!(#rt::Vec<#item>),
    }
}

fn item(method: &Method) -> &Item {
    let (Output::One(item) | Output::List { item, .. }) = &method.output;
    item
}

fn payload_type(method: &Method) -> TokenStream {
    match item(method) {
        Item::Nothing => quote!(()),
        Item::Whole(ty) | Item::BesideError(ty) | Item::Keyed(_, ty) => quote!(#ty),
    }
}

/// What the reply decodes to. For a watcher that is its id, not yet the stream.
pub fn result_type(rt: &TokenStream, method: &Method) -> TokenStream {
    let payload = payload_type(method);
    per_item(rt, method, if method.watch.is_some() { quote!(#rt::WatchStart<#payload>) } else { payload })
}

fn per_item(rt: &TokenStream, method: &Method, item: TokenStream) -> TokenStream {
    if method.bulk.is_some() { quote!(#rt::Vec<#rt::Result<#item>>) } else { item }
}

fn result_form(rt: &TokenStream, method: &Method) -> TokenStream {
    let list_key = match &method.output {
        Output::One(_) => None,
        Output::List { key, .. } => Some(key.as_ref().map_or_else(|| "results".to_owned(), Key::wire_name)),
    };
    let key = match item(method) {
        Item::Keyed(key, _) => Some(key.wire_name()),
        _ => None,
    };
    let is_whole = matches!(method.output, Output::One(Item::Whole(_))) && method.watch.is_none();
    let error_key = method.error_key.as_ref().map(LitStr::value).or_else(|| (!is_whole).then(|| "error".to_owned()));
    let pairs = match (&method.pairs, &method.params) {
        (Some(field), _) => {
            let field = unraw(field);
            quote!(WithField(#field))
        }
        (None, Params::List(..)) if method.bulk.is_some() && method.unpaired.is_none() => {
            quote!(WithList)
        }
        (None, _) => quote!(No),
    };
    let [list_key, key, error_key] = [list_key, key, error_key].map(|key| optional(rt, key));
    let error_form = quote::format_ident!("{}", method.error_form);
    quote!(#rt::Form {
        list_key: #list_key,
        key: #key,
        error_key: #error_key,
        error_form: #rt::ErrorForm::#error_form,
        pairs: #rt::Pairs::#pairs,
    })
}

fn releases(releases: &Releases, rt: &TokenStream) -> TokenStream {
    let [since, until] = [&releases.since, &releases.until].map(|bound| optional(rt, bound.as_ref()));
    quote!(#rt::Releases { since: #since, until: #until })
}

fn guard(rt: &TokenStream, guard: &Guard<'_>) -> TokenStream {
    let path = guard.path.iter().map(unraw);
    let known_to = guard.known_to.iter().map(|(version, bounds)| {
        let bounds = releases(bounds, rt);
        quote!((#version, #bounds))
    });
    quote!(#rt::Guard { path: &[#(#path),*], known_to: &[#(#known_to),*] })
}
