//! An enum that keeps the words that it does not know.

use proc_macro2::TokenStream;
use quote::quote;

use juju_api_syntax::ast::{Enum, Variant};

pub fn expand(rt: &TokenStream, declared: &Enum) -> TokenStream {
    let Enum { docs, name, variants } = declared;
    let variants: Vec<_> =
        variants.iter().filter(|variant| variant.name != "Unset" && variant.name != "Other").collect();
    let names: Vec<_> = variants.iter().map(|variant| &variant.name).collect();
    let words: Vec<_> = variants.iter().map(|variant| variant.wire_name()).collect();
    let definitions = variants.iter().zip(&words).map(|(Variant { docs, name, .. }, word)| {
        let mechanical = format!("`{word}` on the wire.");
        quote!(#docs #[doc = ""] #[doc = #mechanical] #name,)
    });
    quote! {
        #docs
        #[doc = ""]
        #[doc = "An open set: a word that is not listed here is kept. Compare such a word by `as_str`,"]
        #[doc = "which goes on working when the word gains a variant."]
        #[derive(#rt::Clone, #rt::Debug, #rt::Default, #rt::PartialEq, #rt::Eq, #rt::Hash)]
        #[non_exhaustive]
        pub enum #name {
            #[doc = "Empty or absent on the wire."]
            #[default]
            Unset,
            #(#definitions)*
            #[doc(hidden)]
            #[non_exhaustive]
            Other(#rt::Text),
        }

        #[allow(deprecated)]
        impl #name {
            #[doc = "The word as it is on the wire."]
            pub fn as_str(&self) -> &str {
                match self {
                    Self::Unset => "",
                    #(Self::#names => #words,)*
                    Self::Other(word) => word,
                }
            }
        }

        #[allow(deprecated, unreachable_patterns)]
        impl #rt::From<&str> for #name {
            #[inline]
            fn from(word: &str) -> Self {
                match word {
                    "" => Self::Unset,
                    #(#words => Self::#names,)*
                    _ => Self::Other(#rt::From::from(word)),
                }
            }
        }

        #rt::open_enum! { #name }
    }
}
