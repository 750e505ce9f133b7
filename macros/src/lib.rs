//! The `facade!` macro. Use it through `juju-api`, which documents it.

mod expand;
#[cfg(test)]
mod tests;
mod validate;

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use juju_api_syntax::ast::Declaration;
use juju_api_syntax::cfg;
use juju_api_syntax::resolve::resolve;

/// Expands a declaration. The first token is the `$crate` that holds the runtime.
#[doc(hidden)]
#[proc_macro]
pub fn declare(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut tokens = input.into_iter();
    let runtime_crate: proc_macro::TokenStream = tokens.next().into_iter().collect();
    let Some(runtime_crate) = TokenStream::from(runtime_crate).into_iter().next() else {
        return proc_macro::TokenStream::new();
    };
    expand_tokens(&runtime_crate, tokens.collect::<proc_macro::TokenStream>().into()).into()
}

fn expand_tokens(runtime_crate: &TokenTree, tokens: TokenStream) -> TokenStream {
    if let Some(condition) = cfg::first_condition(tokens.clone()) {
        let [if_true, if_false] = [true, false].map(|holds| cfg::answer(tokens.clone(), &condition.to_string(), holds));
        return quote! {
            #[cfg(#condition)]
            #runtime_crate::__private::declare! { #runtime_crate #if_true }
            #[cfg(not(#condition))]
            #runtime_crate::__private::declare! { #runtime_crate #if_false }
        };
    }
    match syn::parse2(tokens) {
        Ok(declaration) => check_and_expand(runtime_crate, &declaration),
        Err(error) => error.into_compile_error(),
    }
}

fn check_and_expand(runtime_crate: &TokenTree, declaration: &Declaration) -> TokenStream {
    let mut errors = Vec::new();
    let is_extension = declaration.header.as_ref().is_some_and(|header| header.extended().is_some());
    let mut resolved = resolve(&declaration.versions, is_extension, &mut errors);
    let mut mistakes = Vec::new();
    validate::validate(declaration, &resolved, &mut mistakes);
    // Types and the client still expand, so that a mistake does not also break every use of them.
    if !mistakes.is_empty() {
        resolved.methods.clear();
        resolved.inherited.clear();
    }
    let mut output = expand::expand(runtime_crate, declaration, &resolved);
    output.extend(errors.into_iter().chain(mistakes).map(syn::Error::into_compile_error));
    output
}
