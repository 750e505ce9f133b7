//! A struct, its setters and its field table.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Type;
use syn::spanned::Spanned;

use super::{located_at, optional};
use juju_api_syntax::argument_of;
use juju_api_syntax::ast::{Field, Struct};
use juju_api_syntax::naming::unraw;

pub fn expand(rt: &TokenStream, declared: &Struct) -> TokenStream {
    let Struct { docs, name, fields, .. } = declared;
    let rust_name = name.to_string();
    let docs =
        if docs.is_empty() { quote!(#[doc = "A value that travels in calls or replies."]) } else { docs.clone() };
    let definitions = fields.iter().map(|field| {
        let Field { docs, name, ty, .. } = field;
        let mechanical = format!("`{}` on the wire.", field.wire_name());
        let gap = (!docs.is_empty()).then(|| quote!(#[doc = ""]));
        quote!(#docs #gap #[doc = #mechanical] pub #name: #ty)
    });
    let setters = fields.iter().map(|field| setter(rt, field));
    let table = fields.iter().map(|field| {
        let (rust_name, key, ty) = (unraw(&field.name), field.wire_name(), &field.ty);
        let (also, always) = (optional(rt, field.also.as_ref()), field.always);
        let shape = quote!(<#ty as #rt::Wire>::shape);
        quote!(#rt::FieldInfo { name: #rust_name, key: #key, also: #also, always: #always, shape: #shape })
    });
    let getters = fields
        .iter()
        .enumerate()
        .map(|(index, Field { name, ty, .. })| located_at(&quote!(#index => &self.#name,), ty.span()));
    let decoders = fields.iter().enumerate().map(|(index, Field { name, ty, also, .. })| match also {
        None => quote!(#index => <#ty as #rt::Wire>::decode(&mut self.#name, reader),),
        Some(_) => quote!(#index => #rt::decode_alias(&mut self.#name, reader),),
    });
    let names = fields.iter().map(|field| &field.name);
    quote! {
        #docs
        #[derive(#rt::Clone, #rt::Default, #rt::PartialEq)]
        #[non_exhaustive]
        pub struct #name { #(#definitions),* }

        #[allow(deprecated)]
        impl #name { #(#setters)* }

        #[allow(deprecated)]
        impl #rt::Record for #name {
            const INFO: &'static #rt::RecordInfo = &#rt::RecordInfo { name: #rust_name, fields: &[#(#table),*] };

            #[inline]
            fn field(&self, index: usize) -> &dyn #rt::Wire {
                match index { #(#getters)* _ => &() }
            }
        }

        #[allow(deprecated)]
        impl #rt::Fill for #name {
            #[inline]
            fn decode_field(&mut self, index: usize, reader: &mut #rt::Reader<'_>) -> #rt::Decoded {
                match index { #(#decoders)* _ => ::core::result::Result::Ok(()) }
            }
        }

        #[allow(deprecated)]
        impl #rt::Debug for #name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                #rt::fmt_record(<Self as #rt::Record>::INFO, self, &[#(&self.#names),*], f)
            }
        }

        #rt::serde_by_wire! { #name }
    }
}

fn setter(rt: &TokenStream, field: &Field) -> TokenStream {
    let name = &field.name;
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
        #[inline]
        #[must_use]
        pub fn #setter(mut self, value: #accepts) -> Self {
            self.#name = #value;
            self
        }
    }
}

fn is_primitive(ty: &Type) -> bool {
    matches!(ty, Type::Path(path) if ["bool", "i64", "u64", "i32", "u32", "u16", "f64"].iter().any(|name| path.path.is_ident(name)))
}
