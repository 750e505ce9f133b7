//! Tokens to tree: headers, versions and types.

use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Ident, LitStr, Result, Token, Visibility, braced};

use super::ast::{
    Declaration, Enum, Field, FieldChange, Header, Label, Releases, Scope, Sign, Step, Struct, Variant, Version,
    WatcherOptions,
};
use super::attributes::Attributes;
use super::naming::suggest;
use super::parse_method::method;

impl Parse for Declaration {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut declaration = Self::default();
        while !input.is_empty() {
            let attributes: Attributes = input.parse()?;
            let visibility: Visibility = input.parse()?;
            if input.peek(Token![struct]) {
                declaration.structs.push(structure(input, attributes)?);
            } else if input.peek(Token![enum]) {
                declaration.enums.push(enumeration(input, attributes)?);
            } else if input.fork().parse::<Ident>().is_ok_and(|word| version_number(&word).is_some()) {
                attributes.allow("a version", &[])?;
                declaration.versions.push(input.parse()?);
            } else if declaration.header.is_none() && input.peek(Ident) {
                declaration.header = Some(header(input, attributes, visibility)?);
            } else {
                return Err(input.error(
                    "expected a version such as `v1 { .. }`, a `struct` or an `enum`; methods go inside a version, \
                     and each facade has a `facade!` of its own",
                ));
            }
        }
        Ok(declaration)
    }
}

/// Takes the next token if it is this word.
pub(super) fn keyword(input: ParseStream<'_>, word: &str) -> Option<Ident> {
    input.fork().parse::<Ident>().ok().filter(|next| next == word).and_then(|_| input.parse().ok())
}

fn header(input: ParseStream<'_>, attributes: Attributes, visibility: Visibility) -> Result<Header> {
    let watcher = if keyword(input, "watcher").is_some() {
        attributes.allow("a watcher", &["wire", "id", "first_event"])?;
        Some(WatcherOptions {
            id_key: attributes.text("id")?.map_or_else(|| "watcher-id".to_owned(), |key| key.value()),
            first_event_at_start: match attributes.word("first_event")? {
                None => true,
                Some(word) => choice(&word, "source of the first event", &[("start", true), ("next", false)])?,
            },
        })
    } else {
        attributes.allow("a facade", &["wire"])?;
        None
    };
    let name: Ident = input.parse()?;
    if input.parse::<Option<Token![:]>>()?.is_none() {
        let message = format!("say which connection serves it: `{name}: controller;`, `model` or `any`");
        return Err(Error::new(name.span(), message));
    }
    let scopes = [("controller", Scope::Controller), ("model", Scope::Model), ("any", Scope::Any)];
    let scope = choice(&input.parse()?, "kind of connection", &scopes)?;
    input.parse::<Token![;]>()?;
    Ok(Header { wire: attributes.text("wire")?, docs: attributes.docs, visibility, watcher, name, scope })
}

pub(super) fn choice<T: Copy>(word: &Ident, what: &str, choices: &[(&str, T)]) -> Result<T> {
    choices.iter().find(|(name, _)| word == name).map(|(_, value)| *value).ok_or_else(|| {
        let way_out = suggest(&word.to_string(), choices.iter().map(|(name, _)| name));
        Error::new(word.span(), format!("`{word}` is not a {what}; {way_out}"))
    })
}

fn version_number(word: &Ident) -> Option<u32> {
    word.to_string().strip_prefix('v')?.parse().ok()
}

impl Parse for Label {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let expected = "expected a version, such as `v2`";
        let token: Ident = input.parse().map_err(|error| Error::new(error.span(), expected))?;
        let number = version_number(&token).ok_or_else(|| Error::new(token.span(), expected))?;
        Ok(Self { token, number })
    }
}

impl Parse for Version {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let label = input.parse()?;
        let base = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        let inside;
        let brace = braced!(inside in input);
        let mut steps = Vec::new();
        while !inside.is_empty() {
            steps.push(inside.parse()?);
        }
        Ok(Self { label, base, brace, steps })
    }
}

impl Parse for Step {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes: Attributes = input.parse()?;
        let step = if keyword(input, "remove").is_some() {
            Self::Remove(method_names(input)?)
        } else if keyword(input, "restore").is_some() {
            Self::Restore(method_names(input)?)
        } else if keyword(input, "change").is_some() {
            let method = input.parse()?;
            let inside;
            braced!(inside in input);
            let fields = inside.parse_terminated(FieldChange::parse, Token![,])?.into_iter().collect();
            Self::Change { method, fields }
        } else {
            return Ok(Self::Add(Box::new(method(input, attributes)?)));
        };
        attributes.allow("this statement", &[])?;
        Ok(step)
    }
}

fn method_names(input: ParseStream<'_>) -> Result<Vec<Ident>> {
    let names = Punctuated::<Ident, Token![,]>::parse_separated_nonempty(input)?;
    input.parse::<Token![;]>()?;
    Ok(names.into_iter().collect())
}

impl Parse for FieldChange {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let sign = if input.parse::<Option<Token![+]>>()?.is_some() {
            Sign::Gained
        } else if input.parse::<Option<Token![-]>>()?.is_some() {
            Sign::Lost
        } else {
            Sign::Bounded
        };
        let start = input.span();
        let path = Punctuated::<Ident, Token![.]>::parse_separated_nonempty(input)?.into_iter().collect();
        let bound = |word| keyword(input, word).map(|_| input.parse::<LitStr>()).transpose();
        let releases = Releases { since: bound("since")?, until: bound("until")? };
        match (sign, releases.since.as_ref().or(releases.until.as_ref())) {
            (Sign::Bounded, None) => Err(Error::new(
                start,
                "say what changed: `+ field`, `- field`, `field since \"3.1\"` or `field until \"3.6\"`",
            )),
            (Sign::Lost, Some(bound)) => Err(Error::new(
                bound.span(),
                "`-` drops the field on every release; leave out the `-` to keep it on some",
            )),
            _ => Ok(Self { sign, path, releases }),
        }
    }
}

fn structure(input: ParseStream<'_>, attributes: Attributes) -> Result<Struct> {
    attributes.allow("a struct", &[])?;
    input.parse::<Token![struct]>()?;
    let name = input.parse()?;
    let inside;
    let brace = braced!(inside in input);
    let fields = inside.parse_terminated(Field::parse, Token![,])?.into_iter().collect();
    Ok(Struct { docs: attributes.docs, name, brace, fields })
}

impl Parse for Field {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes: Attributes = input.parse()?;
        attributes.allow("a field", &["wire", "also", "always"])?;
        input.parse::<Option<Token![pub]>>()?;
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let (wire, also) = (attributes.text("wire")?, attributes.text("also")?);
        let always = attributes.flag("always")?.is_some();
        Ok(Self { docs: attributes.docs, wire, also, always, name, ty: input.parse()? })
    }
}

fn enumeration(input: ParseStream<'_>, attributes: Attributes) -> Result<Enum> {
    attributes.allow("an enum", &[])?;
    input.parse::<Token![enum]>()?;
    let name = input.parse()?;
    let inside;
    braced!(inside in input);
    let variants = inside.parse_terminated(Variant::parse, Token![,])?.into_iter().collect();
    Ok(Enum { docs: attributes.docs, name, variants })
}

impl Parse for Variant {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attributes: Attributes = input.parse()?;
        attributes.allow("a variant", &["wire"])?;
        Ok(Self { wire: attributes.text("wire")?, docs: attributes.docs, name: input.parse()? })
    }
}
