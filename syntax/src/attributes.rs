//! `#[wire = "..", since = ".."]` and doc comments.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitStr, Result, Token, bracketed};

use super::naming::suggest;

/// Rust's own attributes, which go to the generated item as they are.
const PASSED_ON: [&str; 2] = ["doc", "deprecated"];

#[derive(Default)]
pub struct Attributes {
    pub docs: TokenStream,
    options: Vec<(Ident, Value)>,
}

enum Value {
    Flag,
    Text(LitStr),
    Word(Ident),
}

impl Parse for Attributes {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut attributes = Self::default();
        while input.peek(Token![#]) {
            input.parse::<Token![#]>()?;
            let inside;
            bracketed!(inside in input);
            let first: Ident = inside.fork().parse()?;
            if PASSED_ON.iter().any(|name| first == name) {
                let tokens: TokenStream = inside.parse()?;
                attributes.docs.extend(quote!(#[#tokens]));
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

fn option(input: ParseStream<'_>) -> Result<(Ident, Value)> {
    let name: Ident = input.parse()?;
    let value = if input.parse::<Option<Token![=]>>()?.is_none() {
        // `derive(..)` and the like: the name is what is wrong, and `allow` says so.
        if input.peek(syn::token::Paren) {
            input.parse::<proc_macro2::Group>()?;
        }
        Value::Flag
    } else if input.peek(LitStr) {
        Value::Text(input.parse()?)
    } else {
        Value::Word(input.parse()?)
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

    pub fn text(&self, option: &str) -> Result<Option<LitStr>> {
        match self.find(option) {
            None => Ok(None),
            Some((_, Value::Text(text))) if text.value().is_empty() => {
                Err(Error::new(text.span(), format!("`{option}` cannot be empty; give a value or remove it")))
            }
            Some((_, Value::Text(text))) => Ok(Some(text.clone())),
            Some((name, _)) => Err(Error::new(name.span(), format!("write `#[{name} = \"..\"]`, with a string"))),
        }
    }

    pub fn word(&self, option: &str) -> Result<Option<Ident>> {
        match self.find(option) {
            None => Ok(None),
            Some((_, Value::Word(word))) => Ok(Some(word.clone())),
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
