//! Code that never runs, and that compiles only if a declaration is right. The types that it checks may be declared
//! elsewhere, so only the compiler can tell.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Type};

use super::located_at;
use juju_api_syntax::ast::{Item, Key, Method, Output, Params};

/// Fails to compile, with `message` at `place`, unless the constant `condition` holds.
pub fn assertion(place: Span, condition: &TokenStream, message: &str) -> TokenStream {
    quote_spanned!(place=> #[allow(deprecated)] const _: () = ::core::assert!(#condition, "{}", #message);)
}

/// Returns an expression for the field at `path` inside `value`. For a wrong name, the compiler suggests the nearest.
pub fn field_at(rt: &TokenStream, value: &Ident, path: &[Ident]) -> TokenStream {
    path.iter().fold(quote!(#value), |outer, field| {
        let innermost = located_at(&quote!(#rt::innermost), field.span());
        quote_spanned!(field.span()=> &#innermost(#outer)?.#field)
    })
}

/// Returns statements that check the paths of guards and of `#[pairs]`, in parameters of type `params`.
pub fn paths<'a>(
    rt: &TokenStream,
    params: &TokenStream,
    guards: impl Iterator<Item = &'a [Ident]>,
    pairs: Option<&Ident>,
) -> TokenStream {
    let value = Ident::new("value", Span::mixed_site());
    let guards = guards.map(|path| field_at(rt, &value, path));
    let pairs = pairs.map(|field| {
        let (list, must_be_list) = (field_at(rt, &value, std::slice::from_ref(field)), quote!(#rt::must_be_list));
        let must_be_list = located_at(&must_be_list, field.span());
        quote_spanned!(field.span()=> #must_be_list(#list))
    });
    guards.chain(pairs).map(|used| quote!(let _ = |#value: &#params| { let _ = #used; #rt::Some(()) };)).collect()
}

/// Returns statements that check the types without a key. One that is not an object would send or decode nothing.
pub fn unkeyed_types(rt: &TokenStream, method: &Method) -> TokenStream {
    let must_be_object = |ty: &Type| quote_spanned!(ty.span()=> #rt::must_be_object::<#ty>(););
    let mut checks = TokenStream::new();
    if let Params::Whole(ty) = &method.params {
        checks.extend(must_be_object(ty));
    }
    let (Output::One(item) | Output::List { item, .. }) = &method.output;
    checks.extend(match item {
        Item::Nothing | Item::Keyed(..) => None,
        Item::Whole(_) if method.watch.is_some() => None,
        Item::Whole(ty) if method.bulk.is_none() && method.error_key.is_none() => {
            Some(quote_spanned!(ty.span()=> #rt::must_be_whole_reply::<#ty>();))
        }
        Item::Whole(ty) | Item::BesideError(ty) => Some(must_be_object(ty)),
    });
    checks
}

/// Returns an item that refuses `fn purge(args: Purge)`, which reads like Rust but would nest the struct under a key.
pub fn named_parameter(rt: &TokenStream, method: &Method) -> Option<TokenStream> {
    let Params::Keyed(key @ Key::Name(name), ty) = &method.params else { return None };
    let wire = key.wire_name();
    let message = format!(
        "this would nest the struct under the key \"{wire}\"; remove `{name}:` to send the struct's own keys, or write \
         `\"{wire}\":` if Juju does expect it nested"
    );
    let is_keyable = quote!({
        #[allow(unused_imports)]
        use #rt::ProbeDefault as _;
        !<#rt::Probe<#ty>>::IS_STRUCT
    });
    Some(assertion(name.span(), &is_keyable, &message))
}
