//! What an `extends` declaration says of the methods that it inherits.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Ident, Path};

use super::{checks, located_at, method};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::resolve::{Inherited, Resolved};

/// Returns the `FacadeInfo` of an extension.
pub fn info(rt: &TokenStream, base: &Path, resolved: &Resolved<'_>) -> TokenStream {
    let versions = &resolved.versions;
    let added = resolved.inherited.iter().filter(|(number, inherited)| *number != inherited.from.number);
    let added = added.map(|(number, Inherited { from, removed, lost_fields })| {
        let (from, removed) = (from.number, removed.iter().map(|name| rust_name(base, name)));
        let lost_fields = lost_fields.iter().map(|(method, path)| {
            let (method, path) = (rust_name(base, method), path.iter().map(unraw));
            quote!((#method, &[#(#path),*]))
        });
        quote!(#rt::NewVersion { number: #number, base: #from, removed: &[#(#removed),*], lost_fields: &[#(#lost_fields),*] })
    });
    let base = quote!(<#base as #rt::Declared>::INFO);
    quote!(#rt::FacadeInfo {
        name: #base.name,
        scope: #base.scope,
        versions: &[#(#versions),*],
        extends: #rt::Some(&#rt::ExtensionInfo { base: #base, versions: &[#(#added),*] }),
    })
}

/// Returns items that compile only if the extended facade has the versions and fields that are named.
pub fn checks(rt: &TokenStream, base: &Path, resolved: &Resolved<'_>) -> TokenStream {
    let check = |(number, inherited): &(u32, Inherited<'_>)| {
        let (version, paths) =
            (version_check(rt, base, *number, inherited, resolved), path_checks(rt, base, inherited));
        quote!(#version #paths)
    };
    resolved.inherited.iter().map(check).collect()
}

fn version_check(
    rt: &TokenStream,
    base: &Path,
    number: u32,
    inherited: &Inherited<'_>,
    resolved: &Resolved<'_>,
) -> Option<TokenStream> {
    let (label, from) = (&inherited.from.token, inherited.from.number);
    let message = if from == number {
        format!(
            "the extended facade has no `{label}`; a new version needs a base, as in `{label}: v{}`",
            from.saturating_sub(1)
        )
    } else if resolved.versions.contains(&from) {
        return None;
    } else {
        format!("unknown base version `{label}`; neither the extended facade nor this declaration has it")
    };
    Some(checks::assertion(label.span(), &quote!(<#base as #rt::Declared>::INFO.has_version(#from)), &message))
}

fn path_checks(rt: &TokenStream, base: &Path, inherited: &Inherited<'_>) -> TokenStream {
    let value = Ident::new("value", Span::mixed_site());
    let check = |(method, path): &(&Ident, &[Ident])| {
        let (constant, field) = (constant(base, method), checks::field_at(rt, &value, path));
        quote! {
            #[allow(deprecated)]
            const _: fn() -> #rt::Option<()> = || {
                let #value = #rt::params_of(#constant)?;
                let _ = #field;
                #rt::None
            };
        }
    };
    inherited.lost_fields.iter().map(check).collect()
}

/// Returns the path of an inherited method's constant. If there is no such method, the error points at `method`.
fn constant(base: &Path, method: &Ident) -> TokenStream {
    let (base, constant) = (located_at(&quote!(#base::), method.span()), method::constant_name(method));
    quote!(#base #constant)
}

/// Takes the name from the method's constant, so that a wrong one does not compile.
fn rust_name(base: &Path, method: &Ident) -> TokenStream {
    let constant = constant(base, method);
    quote!(#constant.info().rust_name)
}
