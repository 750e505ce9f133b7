//! Tokens to tree: headers and versions.

use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Ident, LitStr, Result, Token, Visibility, braced};

use super::ast::{
    Declaration, FieldChange, Header, Label, Origin, Releases, Scope, Sign, Step, Version, WatcherOptions,
};
use super::attributes::Attributes;
use super::naming::suggest;
use super::parse_method::method;
use super::parse_types::{enumeration, structure};

impl Parse for Declaration {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut declaration = Self::default();
        // What a false `#[cfg]` turns off is parsed into this, and dropped.
        let mut disabled = Self::default();
        let mut disabled_methods = Vec::new();
        while !input.is_empty() {
            let attributes: Attributes = input.parse()?;
            let visibility: Visibility = input.parse()?;
            let target = if attributes.is_disabled { &mut disabled } else { &mut declaration };
            if input.peek(Token![struct]) {
                target.structs.push(structure(input, attributes, visibility)?);
            } else if input.peek(Token![enum]) {
                target.enums.push(enumeration(input, attributes, visibility)?);
            } else if input.fork().parse::<Ident>().is_ok_and(|word| version_number(&word).is_some()) {
                attributes.allow_none("a version")?;
                target.versions.push(version(input, &mut disabled_methods)?);
            } else if (target.header.is_none() || attributes.is_disabled) && input.peek(Ident) {
                target.header = Some(header(input, attributes, visibility)?);
            } else {
                return Err(input.error(
                    "expected a version such as `v1 { .. }`, a `struct` or an `enum`; methods go inside a version, \
                     and each facade has a `facade!` of its own",
                ));
            }
        }
        if disabled.header.is_some() && declaration.header.is_none() {
            declaration.versions.clear();
        }
        forget_methods(&mut declaration.versions, disabled_methods);
        Ok(declaration)
    }
}

/// Drops every mention of the methods that a false `#[cfg]` turned off, unless another method has the same name.
fn forget_methods(versions: &mut [Version], mut names: Vec<Ident>) {
    let is_declared = |name: &Ident| {
        let mut steps = versions.iter().flat_map(|version| &version.steps);
        steps.any(|step| matches!(step, Step::Add(method) if method.name == *name))
    };
    names.retain(|name| !is_declared(name));
    for version in versions {
        version.steps.retain_mut(|step| match step {
            Step::Add(_) => true,
            Step::Remove(listed) | Step::Restore(listed) => {
                listed.retain(|name| !names.contains(name));
                true
            }
            Step::Change { method, .. } => !names.contains(method),
        });
    }
}

/// Types, fields and methods are public unless another visibility is written.
pub(super) fn public_by_default(written: Visibility) -> Visibility {
    match written {
        Visibility::Inherited => Visibility::Public(Default::default()),
        other => other,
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
            id_key: attributes.string("id")?.map_or_else(|| "watcher-id".to_owned(), |key| key.value()),
            first_event_at_start: match attributes.name("first_event")? {
                None => true,
                Some(word) => choice(&word, "source of the first event", &[("start", true), ("next", false)])?,
            },
        })
    } else {
        attributes.allow("a facade", &["wire"])?;
        None
    };
    let name: Ident = input.parse()?;
    let origin = if keyword(input, "extends").is_some() {
        attributes.allow("an extension", &[])?;
        Origin::Extends(input.parse()?)
    } else if input.parse::<Option<Token![:]>>()?.is_some() {
        let scopes = [("controller", Scope::Controller), ("model", Scope::Model), ("any", Scope::Any)];
        Origin::New(choice(&input.parse()?, "kind of connection", &scopes)?)
    } else {
        let message = format!("say which connection serves it: `{name}: controller;`, `model` or `any`");
        return Err(Error::new(name.span(), message));
    };
    input.parse::<Token![;]>()?;
    Ok(Header { wire: attributes.string("wire")?, attributes: attributes.rust, visibility, watcher, name, origin })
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

/// Adds to `disabled_methods` the methods that it leaves out because their `#[cfg]` is false.
fn version(input: ParseStream<'_>, disabled_methods: &mut Vec<Ident>) -> Result<Version> {
    let label = input.parse()?;
    let has_colon = input.parse::<Option<Token![:]>>()?.is_some();
    let starts_empty = has_colon && keyword(input, "empty").is_some();
    let base = (has_colon && !starts_empty).then(|| input.parse()).transpose()?;
    let inside;
    let brace = braced!(inside in input);
    let mut steps = Vec::new();
    while !inside.is_empty() {
        let attributes: Attributes = inside.parse()?;
        match (attributes.is_disabled, step(&inside, attributes)?) {
            (false, step) => steps.push(step),
            (true, Step::Add(method)) => disabled_methods.push(method.name),
            (true, _) => {}
        }
    }
    Ok(Version { label, base, starts_empty, brace, steps })
}

fn step(input: ParseStream<'_>, attributes: Attributes) -> Result<Step> {
    let step = if keyword(input, "remove").is_some() {
        Step::Remove(method_names(input)?)
    } else if keyword(input, "restore").is_some() {
        Step::Restore(method_names(input)?)
    } else if keyword(input, "change").is_some() {
        let method = input.parse()?;
        let inside;
        braced!(inside in input);
        let fields = inside.parse_terminated(FieldChange::parse, Token![,])?.into_iter().collect();
        Step::Change { method, fields }
    } else {
        return Ok(Step::Add(Box::new(method(input, attributes)?)));
    };
    attributes.allow_none("this statement")?;
    Ok(step)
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
