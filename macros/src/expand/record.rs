//! A struct, its setters and its field table.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::{checks, optional};
use juju_api_syntax::argument_of;
use juju_api_syntax::ast::{Encoding, Field, Struct};
use juju_api_syntax::naming::unraw;

const IMPLEMENTED: [&str; 6] = ["Clone", "Debug", "Default", "PartialEq", "Serialize", "Deserialize"];

pub fn expand(rt: &TokenStream, declared: &Struct) -> TokenStream {
    let Struct { attributes, visibility, name, fields, .. } = declared;
    let rust_name = name.to_string();
    let default_doc = (!attributes.has("doc")).then(|| quote!(#[doc = "A value that travels in calls or replies."]));
    let (lints, attributes) = (attributes.only(&["allow"]), attributes.for_type(&IMPLEMENTED));
    let definitions = fields.iter().map(definition);
    let setters = fields.iter().map(|field| setter(rt, field));

    let (flattened, keyed): (Vec<&Field>, Vec<&Field>) = fields.iter().partition(|it| it.encoding == Encoding::Flatten);
    let table = keyed.iter().map(|field| table_row(rt, field));
    let parts = flattened.iter().map(|Field { name, ty, .. }| {
        let (name, info) = (unraw(name), record_info(rt, ty));
        quote!((#name, #info))
    });
    let getters = keyed.iter().chain(&flattened).enumerate().map(|(index, field)| getter(rt, index, field));
    let decoders = keyed.iter().enumerate().map(|(index, field)| decoder(rt, index, field));
    let decode_flattened = (!flattened.is_empty()).then(|| decode_flattened(rt, &flattened));
    let key_checks = flattened.iter().map(|field| {
        let part = record_info(rt, &field.ty);
        let message = "this struct has a key that is already in the outer struct; rename or remove one of the two";
        checks::assertion(field.name.span(), &quote!(<#name as #rt::Record>::INFO.has_keys_once(#part)), message)
    });
    let names = keyed.iter().chain(&flattened).map(|field| &field.name);
    quote! {
        #default_doc
        #attributes
        #[derive(#rt::Clone, #rt::Default, #rt::PartialEq)]
        #[non_exhaustive]
        #visibility struct #name { #(#definitions),* }

        #lints
        #[allow(deprecated, dead_code)]
        impl #name { #(#setters)* }

        #[allow(deprecated)]
        impl #rt::Record for #name {
            const INFO: &'static #rt::RecordInfo =
                &#rt::RecordInfo { name: #rust_name, fields: &[#(#table),*], flattened: &[#(#parts),*] };

            #[inline]
            fn field(&self, index: usize) -> #rt::View<'_> {
                match index { #(#getters)* _ => #rt::View::None }
            }
        }

        #[allow(deprecated)]
        impl #rt::Fill for #name {
            #[inline]
            fn decode_field(&mut self, index: usize, reader: &mut #rt::Reader<'_>) -> #rt::Decoded {
                match index { #(#decoders)* _ => ::core::result::Result::Ok(()) }
            }

            #decode_flattened
        }

        #[allow(deprecated)]
        impl #rt::Debug for #name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #rt::fmt_record(<Self as #rt::Record>::INFO, self, &[#(&self.#names),*], f)
            }
        }

        #rt::serde_by_wire! { #name }
        #(#key_checks)*
    }
}

fn definition(field: &Field) -> TokenStream {
    let Field { attributes, visibility, name, ty, .. } = field;
    let generated_doc = match field.encoding {
        Encoding::Flatten => "On the wire, its keys stand among those of this struct.".to_owned(),
        _ => format!("`{}` on the wire.", field.wire_name()),
    };
    let gap = attributes.has("doc").then(|| quote!(#[doc = ""]));
    quote!(#attributes #gap #[doc = #generated_doc] #visibility #name: #ty)
}

fn table_row(rt: &TokenStream, field: &Field) -> TokenStream {
    let (name, key, ty) = (unraw(&field.name), field.wire_name(), &field.ty);
    let (also, always) = (optional(rt, field.also.as_ref()), field.always);
    let shape = match field.encoding {
        Encoding::Serde { is_secret: true } => quote!(#rt::secret_serde_shape),
        Encoding::Serde { is_secret: false } => quote!(#rt::plain_serde_shape),
        Encoding::Wire | Encoding::Flatten => quote!(<#ty as #rt::Wire>::shape),
    };
    quote!(#rt::FieldInfo { name: #name, key: #key, also: #also, always: #always, shape: #shape })
}

fn record_info(rt: &TokenStream, ty: &Type) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as #rt::Flatten>::INFO)
}

fn getter(rt: &TokenStream, index: usize, Field { name, ty, encoding, .. }: &Field) -> TokenStream {
    match encoding {
        Encoding::Serde { .. } => quote!(#index => #rt::view_serde::<#ty>(&self.#name),),
        Encoding::Wire | Encoding::Flatten => quote!(#index => <#ty as #rt::Wire>::view(&self.#name),),
    }
}

fn decoder(rt: &TokenStream, index: usize, Field { name, ty, also, encoding, .. }: &Field) -> TokenStream {
    match (encoding, also) {
        (Encoding::Serde { .. }, _) => quote!(#index => #rt::decode_serde::<#ty>(&mut self.#name, reader),),
        (_, Some(_)) => quote!(#index => #rt::decode_alias::<#ty>(&mut self.#name, reader),),
        (_, None) => quote!(#index => <#ty as #rt::Wire>::decode(&mut self.#name, reader),),
    }
}

fn decode_flattened(rt: &TokenStream, flattened: &[&Field]) -> TokenStream {
    let arms = flattened.iter().enumerate().map(|(index, Field { name, ty, .. })| {
        quote!(#index => <#ty as #rt::Wire>::decode_key(&mut self.#name, key, reader),)
    });
    quote! {
        fn decode_flattened(&mut self, index: usize, key: &str, reader: &mut #rt::Reader<'_>) -> #rt::Decoded {
            match index { #(#arms)* _ => ::core::result::Result::Ok(()) }
        }
    }
}

fn setter(rt: &TokenStream, field: &Field) -> TokenStream {
    let Field { visibility, name, .. } = field;
    let attributes = field.attributes.only(&["allow", "deprecated"]);
    let setter = format_ident!("with_{}", unraw(name), span = name.span());
    let doc = format!("Sets `{}`.", unraw(name));
    let inner = argument_of(&field.ty, "Option");
    let ty = inner.unwrap_or(&field.ty);
    let (accepts, value) = if let Some(item) = argument_of(ty, "Vec") {
        (quote!(impl #rt::IntoIterator<Item = impl #rt::Into<#item>>), quote!(#rt::list(value)))
    } else if is_primitive(ty) {
        // Behind `Into`, a literal would be taken for an `i32`.
        (quote!(#ty), quote!(value))
    } else {
        (quote!(impl #rt::Into<#ty>), quote!(value.into()))
    };
    let value = if inner.is_some() { quote!(#rt::Some(#value)) } else { value };
    quote! {
        #[doc = #doc]
        #attributes
        #[inline]
        #[must_use]
        #visibility fn #setter(mut self, value: #accepts) -> Self {
            self.#name = #value;
            self
        }
    }
}

fn is_primitive(ty: &Type) -> bool {
    const PRIMITIVES: [&str; 15] =
        ["bool", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32", "f64"];
    let Type::Path(path) = ty else { return false };
    path.path.get_ident().is_some_and(|name| PRIMITIVES.contains(&name.to_string().as_str()))
}
