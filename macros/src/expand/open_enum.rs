//! An enum that keeps the strings that it does not know.

use proc_macro2::TokenStream;
use quote::quote;

use juju_api_syntax::ast::{Enum, Variant};

const IMPLEMENTED: [&str; 8] = ["Clone", "Debug", "Default", "PartialEq", "Eq", "Hash", "Serialize", "Deserialize"];

pub fn expand(rt: &TokenStream, declared: &Enum) -> TokenStream {
    let Enum { attributes, visibility, name, variants } = declared;
    let attributes = attributes.for_type(&IMPLEMENTED);
    let variants: Vec<_> =
        variants.iter().filter(|variant| variant.name != "Unset" && variant.name != "Other").collect();
    let names: Vec<_> = variants.iter().map(|variant| &variant.name).collect();
    let words: Vec<_> = variants.iter().map(|variant| variant.wire_name()).collect();
    let definitions = variants.iter().zip(&words).map(|(Variant { attributes, name, .. }, word)| {
        let generated_doc = format!("`{word}` on the wire.");
        quote!(#attributes #[doc = ""] #[doc = #generated_doc] #name,)
    });
    quote! {
        #attributes
        #[doc = ""]
        #[doc = "An open set: a string that is not listed here is kept. Compare such a value by `as_str`,"]
        #[doc = "which goes on working when the string gains a variant."]
        #[derive(#rt::Clone, #rt::Debug, #rt::PartialEq, #rt::Eq, #rt::Hash)]
        #[non_exhaustive]
        #visibility enum #name {
            #[doc = "Empty or absent on the wire."]
            Unset,
            #(#definitions)*
            #[doc(hidden)]
            #[non_exhaustive]
            Other(#rt::Text),
        }

        // Not derived, since the derive would warn if the enum is deprecated.
        #[allow(deprecated)]
        impl #rt::Default for #name {
            #[inline]
            fn default() -> Self {
                Self::Unset
            }
        }

        #[allow(deprecated)]
        impl #name {
            #[doc = "Returns the string that stands for this value on the wire."]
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
