//! Tree to tokens. The output describes; the runtime in `juju-api-facades` does the work.

mod checks;
mod client;
mod docs;
mod extension;
mod method;
mod open_enum;
mod record;
mod releases;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use juju_api_syntax::ast::Declaration;
use juju_api_syntax::resolve::Resolved;

pub fn expand(runtime_crate: &TokenTree, declaration: &Declaration, resolved: &Resolved<'_>) -> TokenStream {
    let rt = &quote!(#runtime_crate::__private);
    let client = declaration.header.as_ref().map(|header| client::expand(rt, header, resolved));
    let records = declaration.structs.iter().map(|declared| record::expand(rt, declared));
    let enums = declaration.enums.iter().map(|declared| open_enum::expand(rt, declared));
    quote!(#client #(#records)* #(#enums)*)
}

/// The same tokens, which an error then blames on `place` and not on the whole declaration.
fn located_at(tokens: &TokenStream, place: Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.clone().into_iter().map(relocate).collect()
}

/// An `Option` as an expression. `quote!` would leave out a `None`.
fn optional(rt: &TokenStream, value: Option<impl quote::ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(#rt::Some(#value)),
        None => quote!(#rt::None),
    }
}
