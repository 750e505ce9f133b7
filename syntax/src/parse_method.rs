//! Tokens to tree: one method's line.

use syn::parse::{Parse, ParseStream};
use syn::token::Bracket;
use syn::{Error, GenericArgument, Ident, LitStr, PathArguments, Result, Token, Type, bracketed, parenthesized};

use super::ast::{Item, Key, Method, Output, Params, Releases};
use super::attributes::Attributes;
use super::naming::suggest;
use super::parse::{choice, keyword, public_by_default};

const MODIFIERS: [&str; 3] = ["read", "bulk", "watch"];

pub(super) fn method(input: ParseStream<'_>, attributes: Attributes) -> Result<Method> {
    attributes
        .allow("a method", &["wire", "error", "error_form", "pairs", "unpaired", "no_deadline", "since", "until"])?;
    let visibility = public_by_default(input.parse()?);
    let [read, bulk, watch] = MODIFIERS.map(|word| keyword(input, word));
    if input.parse::<Option<Token![fn]>>()?.is_none() {
        return Err(not_a_method(input));
    }
    let name = input.parse()?;
    let inside;
    parenthesized!(inside in input);
    let params = inside.parse()?;
    let output = match input.parse::<Option<Token![->]>>()? {
        Some(_) => input.parse()?,
        None => Output::One(Item::Nothing),
    };
    input.parse::<Token![;]>()?;
    Ok(Method {
        wire: attributes.string("wire")?,
        error_key: attributes.string("error")?,
        error_form: match attributes.name("error_form")? {
            None => "Object",
            Some(word) => choice(&word, "form of an error", &[("message", "Message"), ("wrapped", "Wrapped")])?,
        },
        pairs: attributes.name("pairs")?,
        unpaired: attributes.flag("unpaired")?,
        no_deadline: attributes.flag("no_deadline")?.is_some(),
        releases: Releases { since: attributes.string("since")?, until: attributes.string("until")? },
        attributes: attributes.rust,
        read,
        bulk,
        watch,
        visibility,
        name,
        params,
        output,
    })
}

fn not_a_method(input: ParseStream<'_>) -> Error {
    match input.fork().parse::<Ident>() {
        Ok(word) if MODIFIERS.iter().any(|modifier| word == modifier) => {
            Error::new(word.span(), "modifiers go once each, in the order `read bulk watch fn`")
        }
        Ok(word) => {
            let known = MODIFIERS.into_iter().chain(["fn", "remove", "restore", "change"]);
            Error::new(word.span(), format!("unknown word `{word}`; {}", suggest(&word.to_string(), known)))
        }
        Err(_) if input.peek(Token![async]) => input.error("every method already returns a future; remove `async`"),
        Err(_) => input.error("expected `fn`, `remove`, `restore` or `change`; types go outside the version"),
    }
}

/// Takes `key:` if that comes next. `a::B` is a type, not a key.
fn key(input: ParseStream<'_>) -> Result<Option<Key>> {
    let key = if input.peek(LitStr) {
        Key::Literal(input.parse()?)
    } else if input.peek(Ident) && input.peek2(Token![:]) && !input.peek2(Token![::]) {
        Key::Name(input.parse()?)
    } else {
        return Ok(None);
    };
    input.parse::<Token![:]>()?;
    Ok(Some(key))
}

impl Parse for Params {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if input.is_empty() {
            return Ok(Self::None);
        }
        if input.peek(Token![self]) || input.peek(Token![&]) && input.peek2(Token![self]) {
            return Err(input.error("the macro adds `&self` to every method; remove it"));
        }
        let params = match (key(input)?, input.peek(Bracket)) {
            (None, false) => Self::Whole(input.parse()?),
            (None, true) => {
                return Err(input.error("a list is sent under a key: write `entities: [..]`"));
            }
            (Some(key), false) => Self::Keyed(key, input.parse()?),
            (Some(key), true) => {
                let inside;
                bracketed!(inside in input);
                Self::List(key, inside.parse()?)
            }
        };
        if input.peek(Token![,]) {
            let after_comma = input.fork();
            after_comma.parse::<Token![,]>()?;
            if after_comma.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        if !input.is_empty() {
            return Err(input.error("a method takes one parameter; declare a `struct` to send several keys"));
        }
        Ok(params)
    }
}

impl Parse for Output {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let list_key = key(input)?;
        if !input.peek(Bracket) {
            return item(input, list_key).map(Self::One);
        }
        let inside;
        let bracket = bracketed!(inside in input);
        Ok(Self::List { key: list_key, bracket, item: item(&inside, key(&inside)?)? })
    }
}

fn item(input: ParseStream<'_>, key: Option<Key>) -> Result<Item> {
    let ty: Type = input.parse()?;
    Ok(match (key, &ty) {
        (Some(key), _) => Item::Keyed(key, ty),
        (None, Type::Tuple(tuple)) if tuple.elems.is_empty() => Item::Nothing,
        (None, _) => match argument_of(&ty, "Result") {
            Some(inner) => Item::BesideError(inner.clone()),
            None => Item::Whole(ty),
        },
    })
}

/// The `T` of `Wrapper<T>`.
pub fn argument_of<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last().filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else {
        return None;
    };
    match arguments.args.first()? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}
