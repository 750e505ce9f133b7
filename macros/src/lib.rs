//! The `facade!` macro. Use it through `juju-api`, which documents it.

mod expand;
mod validate;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use juju_api_syntax::ast::Declaration;

/// Expands a declaration. The first token is the `$crate` that holds the runtime.
#[doc(hidden)]
#[proc_macro]
pub fn declare(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let parser = |input: ParseStream<'_>| Ok((input.parse::<TokenTree>()?, input.parse::<Declaration>()?));
    match parser.parse(input) {
        Ok((runtime_crate, declaration)) => check_and_expand(&runtime_crate, &declaration).into(),
        Err(error) => error.into_compile_error().into(),
    }
}

fn check_and_expand(runtime_crate: &TokenTree, declaration: &Declaration) -> TokenStream {
    let mut errors = Vec::new();
    let mut resolved = juju_api_syntax::resolve::resolve(&declaration.versions, &mut errors);
    let mut mistakes = Vec::new();
    validate::validate(declaration, &resolved, &mut mistakes);
    // Types and the client still expand, so that a mistake does not also break every use of them.
    if !mistakes.is_empty() {
        resolved.methods.clear();
    }
    let mut output = expand::expand(runtime_crate, declaration, &resolved);
    output.extend(errors.into_iter().chain(mistakes).map(syn::Error::into_compile_error));
    output
}
