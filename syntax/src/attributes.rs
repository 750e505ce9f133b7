//! Attributes: the macro's own options, such as `#[wire = ".."]`, and Rust's, which are passed on.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::token::Paren;
use syn::{Error, Ident, LitStr, Meta, Path, Result, Token, bracketed};

use super::naming::suggest;

/// Rust's attributes that can be written without parentheses, and so could be taken for a misspelt option.
const BUILT_IN: [&str; 5] = ["doc", "deprecated", "must_use", "non_exhaustive", "inline"];

/// The macro's options that a user may write with parentheses by mistake.
const NEVER_PASSED_ON: [&str; 4] = ["wire", "also", "serde", "pairs"];

/// The attributes that belong to Rust or to another macro.
#[derive(Default)]
pub struct RustAttributes(Vec<Meta>);

impl RustAttributes {
    fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Meta> {
        self.0.iter().filter(move |meta| meta.path().is_ident(name))
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    /// Returns only the attributes with one of these names.
    pub fn only(&self, names: &[&str]) -> TokenStream {
        let kept = self.0.iter().filter(|meta| names.iter().any(|name| meta.path().is_ident(name)));
        quote!(#(#[#kept])*)
    }

    /// Returns the attributes for a type, without what the macro adds itself: `#[non_exhaustive]` and these traits.
    pub fn for_type(&self, implemented: &[&str]) -> TokenStream {
        let is_new =
            |path: &Path| path.segments.last().is_none_or(|last| !implemented.iter().any(|it| last.ident == it));
        let kept = self.0.iter().filter(|meta| !meta.path().is_ident("non_exhaustive")).map(|meta| match meta {
            Meta::List(list)
                if list.path.is_ident("derive")
                    && let Ok(traits) = list.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) =>
            {
                let (derive, traits) = (&list.path, traits.into_iter().filter(is_new));
                quote!(#derive(#(#traits),*))
            }
            other => other.to_token_stream(),
        });
        quote!(#(#[#kept])*)
    }

    /// Returns the lines of the doc comment.
    pub fn doc_lines(&self) -> Vec<String> {
        let line = |meta: &Meta| syn::parse2::<LitStr>(meta.require_name_value().ok()?.value.to_token_stream()).ok();
        self.named("doc").filter_map(line).map(|line| line.value().trim().to_owned()).collect()
    }
}

impl ToTokens for RustAttributes {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let all = &self.0;
        tokens.extend(quote!(#(#[#all])*));
    }
}

#[derive(Default)]
pub struct Attributes {
    pub rust: RustAttributes,
    /// Whether a `#[cfg]` on the item is false. See [`crate::cfg`].
    pub is_disabled: bool,
    options: Vec<(Ident, Value)>,
}

enum Value {
    Flag,
    String(LitStr),
    Name(Ident),
}

impl Parse for Attributes {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut attributes = Self::default();
        while input.peek(Token![#]) {
            input.parse::<Token![#]>()?;
            let inside;
            bracketed!(inside in input);
            if is_passed_on(&inside)? {
                match inside.parse()? {
                    meta if crate::cfg::is_false(&meta) => attributes.is_disabled = true,
                    meta => attributes.rust.0.push(meta),
                }
                continue;
            }
            for (name, value) in inside.parse_terminated(option, Token![,])? {
                if attributes.find(&name.to_string()).is_some() {
                    return Err(Error::new(name.span(), format!("`{name}` is given twice; keep one")));
                }
                attributes.options.push((name, value));
            }
        }
        Ok(attributes)
    }
}

fn is_passed_on(attribute: ParseStream<'_>) -> Result<bool> {
    let first: Ident = attribute.fork().parse()?;
    let has_list_or_path = attribute.peek2(Paren) || attribute.peek2(Token![::]);
    Ok(BUILT_IN.iter().any(|name| first == name)
        || has_list_or_path && !NEVER_PASSED_ON.iter().any(|name| first == name))
}

fn option(input: ParseStream<'_>) -> Result<(Ident, Value)> {
    let name: Ident = input.parse()?;
    if input.peek(Paren) {
        let message = match name.to_string().as_str() {
            "serde" => "serde's attributes have no effect here; use `#[wire = \"..\"]`, `#[also = \"..\"]`, \
                        `#[flatten]` or `#[always]`"
                .to_owned(),
            _ => format!("write `#[{name} = ..]`, without parentheses"),
        };
        return Err(Error::new(name.span(), message));
    }
    let value = if input.parse::<Option<Token![=]>>()?.is_none() {
        Value::Flag
    } else if input.peek(LitStr) {
        Value::String(input.parse()?)
    } else {
        Value::Name(input.parse()?)
    };
    Ok((name, value))
}

impl Attributes {
    /// Refuses every option but those that mean something on this kind of item.
    pub fn allow(&self, item: &str, known: &[&str]) -> Result<()> {
        let Some((name, _)) = self.options.iter().find(|(name, _)| !known.iter().any(|it| name == it)) else {
            return Ok(());
        };
        let way_out = if known.is_empty() { "remove it".to_owned() } else { suggest(&name.to_string(), known) };
        Err(Error::new(name.span(), format!("{item} has no attribute `{name}`; {way_out}")))
    }

    /// Refuses all but doc comments and `#[cfg]`, for something that does not expand to an item of its own.
    pub fn allow_none(&self, item: &str) -> Result<()> {
        self.allow(item, &[])?;
        match self.rust.0.iter().map(Meta::path).find(|path| !path.is_ident("doc") && !path.is_ident("cfg")) {
            Some(path) => {
                let message =
                    format!("this attribute would have no effect on {item}; put it on a method or the facade");
                Err(Error::new_spanned(path, message))
            }
            None => Ok(()),
        }
    }

    pub fn string(&self, option: &str) -> Result<Option<LitStr>> {
        match self.find(option) {
            None => Ok(None),
            Some((_, Value::String(string))) if string.value().is_empty() => {
                Err(Error::new(string.span(), format!("`{option}` cannot be empty; give a value or remove it")))
            }
            Some((_, Value::String(string))) => Ok(Some(string.clone())),
            Some((name, _)) => Err(Error::new(name.span(), format!("write `#[{name} = \"..\"]`, with a string"))),
        }
    }

    pub fn name(&self, option: &str) -> Result<Option<Ident>> {
        match self.find(option) {
            None => Ok(None),
            Some((_, Value::Name(value))) => Ok(Some(value.clone())),
            Some((name, _)) => Err(Error::new(name.span(), format!("write `#[{name} = name]`, without quotes"))),
        }
    }

    pub fn flag(&self, option: &str) -> Result<Option<Ident>> {
        match self.find(option) {
            None => Ok(None),
            Some((name, Value::Flag)) => Ok(Some(name.clone())),
            Some((name, _)) => Err(Error::new(name.span(), format!("write `#[{name}]`, without a value"))),
        }
    }

    fn find(&self, option: &str) -> Option<&(Ident, Value)> {
        self.options.iter().find(|(name, _)| name == option)
    }
}
