//! A facade's client, or a watcher facade's stream.

use proc_macro2::TokenStream;
use quote::quote;

use super::{docs, method};
use juju_api_syntax::ast::{Header, Scope, WatcherOptions};
use juju_api_syntax::resolve::Resolved;

pub fn expand(rt: &TokenStream, header: &Header, resolved: &Resolved<'_>) -> TokenStream {
    let Header { docs: written, visibility, name, .. } = header;
    let mechanical = docs::facade(header, &resolved.versions);
    let wire = header.wire_name();
    let versions = &resolved.versions;
    let scope = match header.scope {
        Scope::Controller => quote!(Controller),
        Scope::Model => quote!(Model),
        Scope::Any => quote!(Any),
    };
    let constants = resolved.methods.iter().map(|declared| method::constant(rt, header, declared));
    let constant_names = resolved.methods.iter().map(|method| method::constant_name(method.declared));
    let attributes = quote!(#written #[doc = ""] #[doc = #mechanical]);
    let body = match &header.watcher {
        Some(options) => stream(rt, header, options, resolved, &attributes),
        None => {
            let functions = resolved.methods.iter().map(|declared| method::function(rt, header, declared));
            quote! {
                #attributes
                #[derive(#rt::Clone, #rt::Debug)]
                #visibility struct #name(#rt::Handle);

                #rt::client! { #name }

                #[allow(deprecated)]
                impl #name { #(#functions)* }
            }
        }
    };
    quote! {
        #body

        impl #name { #(#constants)* }

        #[allow(deprecated)]
        impl #rt::Declared for #name {
            const INFO: &'static #rt::FacadeInfo =
                &#rt::FacadeInfo { name: #wire, scope: #rt::Scope::#scope, versions: &[#(#versions),*] };

            fn visit(visitor: &mut impl #rt::Visitor) {
                visitor.facade(<Self as #rt::Declared>::INFO);
                #(visitor.method(Self::#constant_names);)*
            }
        }
    }
}

fn stream(
    rt: &TokenStream,
    header: &Header,
    options: &WatcherOptions,
    resolved: &Resolved<'_>,
    attributes: &TokenStream,
) -> TokenStream {
    let Header { visibility, name, .. } = header;
    let WatcherOptions { id_key, first_event_at_start } = options;
    let Some(next) = resolved.methods.iter().find(|method| method.declared.name == "next") else {
        return quote!(#attributes #[derive(#rt::Debug)] #visibility struct #name;);
    };
    let event = method::result_type(rt, next.declared);
    quote! {
        #attributes
        #[derive(#rt::Debug)]
        #[must_use = "dropping a watcher stops it"]
        #visibility struct #name(#rt::EventStream<#event>);

        #rt::stream! { #name, #event, #id_key, #first_event_at_start }
    }
}
