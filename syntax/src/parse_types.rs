//! Tokens to tree: structs and enums.

use syn::parse::ParseStream;
use syn::token::Brace;
use syn::{Error, Ident, Result, Token, Visibility, braced};

use super::ast::{Encoding, Enum, Field, Struct, Variant};
use super::attributes::Attributes;
use super::parse::public_by_default;

pub(super) fn structure(input: ParseStream<'_>, attributes: Attributes, visibility: Visibility) -> Result<Struct> {
    attributes.allow("a struct", &[])?;
    input.parse::<Token![struct]>()?;
    let name = type_name(input, "a struct has named fields in braces, since their names are its keys on the wire")?;
    let inside;
    let brace = braced!(inside in input);
    let fields = inside.parse_terminated(field, Token![,])?.into_iter().flatten().collect();
    Ok(Struct { attributes: attributes.rust, visibility: public_by_default(visibility), name, brace, fields })
}

fn type_name(input: ParseStream<'_>, without_braces: &str) -> Result<Ident> {
    let name: Ident = input.parse()?;
    if input.peek(Token![<]) {
        return Err(input.error("a declared type cannot be generic; declare one type for each use"));
    }
    if input.peek(Brace) { Ok(name) } else { Err(Error::new(name.span(), without_braces)) }
}

/// Returns `None` for a field whose `#[cfg]` is false.
fn field(input: ParseStream<'_>) -> Result<Option<Field>> {
    let attributes: Attributes = input.parse()?;
    let encoding = if attributes.flag("flatten")?.is_some() {
        attributes.allow("a flattened field", &["flatten"])?;
        Encoding::Flatten
    } else if attributes.flag("serde")?.is_some() {
        attributes.allow("a `#[serde]` field", &["serde", "not_secret", "wire", "always"])?;
        Encoding::Serde { is_secret: attributes.flag("not_secret")?.is_none() }
    } else {
        attributes.allow("a field", &["wire", "also", "always", "flatten", "serde"])?;
        Encoding::Wire
    };
    let visibility = public_by_default(input.parse()?);
    let name = input.parse()?;
    input.parse::<Token![:]>()?;
    let field = Field {
        wire: attributes.string("wire")?,
        also: attributes.string("also")?,
        always: attributes.flag("always")?.is_some(),
        attributes: attributes.rust,
        encoding,
        visibility,
        name,
        ty: input.parse()?,
    };
    Ok((!attributes.is_disabled).then_some(field))
}

pub(super) fn enumeration(input: ParseStream<'_>, attributes: Attributes, visibility: Visibility) -> Result<Enum> {
    attributes.allow("an enum", &[])?;
    input.parse::<Token![enum]>()?;
    let name = type_name(input, "an enum has its variants in braces")?;
    let inside;
    braced!(inside in input);
    let variants = inside.parse_terminated(variant, Token![,])?.into_iter().flatten().collect();
    Ok(Enum { attributes: attributes.rust, visibility: public_by_default(visibility), name, variants })
}

/// Returns `None` for a variant whose `#[cfg]` is false.
fn variant(input: ParseStream<'_>) -> Result<Option<Variant>> {
    let attributes: Attributes = input.parse()?;
    attributes.allow("a variant", &["wire"])?;
    let name = input.parse()?;
    if !input.is_empty() && !input.peek(Token![,]) && !input.peek(Ident) {
        return Err(input.error(
            "a variant is one string on the wire, so it has no data or number; set the string with \
             `#[wire = \"..\"]`, or use your own enum in a `#[serde]` field",
        ));
    }
    let variant = Variant { wire: attributes.string("wire")?, attributes: attributes.rust, name };
    Ok((!attributes.is_disabled).then_some(variant))
}
