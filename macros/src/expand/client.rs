//! A facade's client, or a watcher facade's stream.

use proc_macro2::TokenStream;
use quote::quote;

use super::{checks, docs, extension, method};
use juju_api_syntax::ast::{Header, Origin, Scope, WatcherOptions};
use juju_api_syntax::resolve::Resolved;

pub fn expand(rt: &TokenStream, header: &Header, resolved: &Resolved<'_>) -> TokenStream {
    let name = &header.name;
    let generated_doc = docs::facade(header, &resolved.versions);
    let implemented: &[_] = if header.watcher.is_some() { &["Debug"] } else { &["Clone", "Debug"] };
    let written = header.attributes.for_type(implemented);
    let attributes = quote!(#written #[doc = ""] #[doc = #generated_doc]);
    let body = match &header.watcher {
        Some(options) => stream(rt, header, options, resolved, &attributes),
        None => client(rt, header, resolved, &attributes),
    };
    let info = match &header.origin {
        Origin::New(scope) => info(rt, header, *scope, &resolved.versions),
        Origin::Extends(base) => extension::info(rt, base, resolved),
    };
    let extension = header.extended().map(|base| {
        let checks = extension::checks(rt, base, resolved);
        quote!(#[allow(deprecated)] impl #rt::Extension for #name {} #checks)
    });
    let constants = resolved.methods.iter().map(|method| method::constant(rt, header, method));
    let constant_names = resolved.methods.iter().map(|method| method::constant_name(&method.declared.name));
    let checks = resolved.methods.iter().map(|method| checks::named_parameter(rt, method.declared));
    let lints = header.attributes.only(&["allow"]);
    quote! {
        #body

        #lints
        #[allow(deprecated)]
        impl #name { #(#constants)* }

        #[allow(deprecated)]
        impl #rt::Declared for #name {
            const INFO: &'static #rt::FacadeInfo = &#info;

            fn visit(visitor: &mut impl #rt::Visitor) {
                visitor.facade(<Self as #rt::Declared>::INFO);
                #(visitor.method(Self::#constant_names);)*
            }
        }

        #extension
        #(#checks)*
    }
}

fn info(rt: &TokenStream, header: &Header, scope: Scope, versions: &[u32]) -> TokenStream {
    let wire = header.wire_name();
    let scope = match scope {
        Scope::Controller => quote!(Controller),
        Scope::Model => quote!(Model),
        Scope::Any => quote!(Any),
    };
    quote!(#rt::FacadeInfo { name: #wire, scope: #rt::Scope::#scope, versions: &[#(#versions),*], extends: #rt::None })
}

fn client(rt: &TokenStream, header: &Header, resolved: &Resolved<'_>, attributes: &TokenStream) -> TokenStream {
    let Header { visibility, name, .. } = header;
    let base = header.extended();
    let (base_field, extends) = (base.map(|base| quote!(, #base)), base.map(|base| quote!(extends #base)));
    let functions = resolved.methods.iter().map(|method| method::function(rt, header, method));
    let lints = header.attributes.only(&["allow"]);
    quote! {
        #attributes
        #[derive(#rt::Clone, #rt::Debug)]
        #visibility struct #name(#rt::Handle #base_field);

        #rt::client! { #name #extends }

        #lints
        #[allow(deprecated)]
        impl #name { #(#functions)* }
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
    // An extension of a watcher only names versions, and a declaration with a mistake has no methods.
    let Some(next) = resolved.methods.iter().find(|method| method.declared.name == "next") else {
        return quote!(#attributes #[derive(#rt::Debug)] #visibility struct #name;);
    };
    let event = method::result_type(rt, next.declared);
    let must_use = (!header.attributes.has("must_use")).then(|| quote!(#[must_use = "dropping a watcher stops it"]));
    quote! {
        #attributes
        #[derive(#rt::Debug)]
        #must_use
        #visibility struct #name(#rt::EventStream<#event>);

        #rt::stream! { #name, #event, #id_key, #first_event_at_start }
    }
}
