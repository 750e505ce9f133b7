//! `#[cfg]` and `#[cfg_attr]` inside a declaration.
//!
//! A procedural macro cannot evaluate a condition. So the macro calls itself twice, once under the condition and once
//! under its negation, each time with the answer written in. The compiler keeps one of the two calls. When no condition
//! is left, the parser drops whatever is marked `#[cfg(any())]`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::Meta;

/// Whether an attribute is `cfg(any())`, which is how a false condition is written in.
pub(crate) fn is_false(meta: &Meta) -> bool {
    matches!(meta, Meta::List(list) if list.path.is_ident("cfg") && is_empty_any(&list.tokens))
}

fn is_empty_any(condition: &TokenStream) -> bool {
    condition.to_string().replace(' ', "") == "any()"
}

/// Returns the first condition that has not been answered yet.
pub fn first_condition(tokens: TokenStream) -> Option<TokenStream> {
    let mut follows_hash = false;
    tokens.into_iter().find_map(|token| {
        let is_attribute = std::mem::replace(&mut follows_hash, is_mark(&token, '#'));
        match token {
            TokenTree::Group(group) if is_attribute => Conditional::parse(&group).map(|found| found.condition),
            TokenTree::Group(group) => first_condition(group.stream()),
            _ => None,
        }
    })
}

/// Returns the tokens with every use of `condition` replaced by its answer.
pub fn answer(tokens: TokenStream, condition: &str, holds: bool) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = token else {
            output.push(token);
            continue;
        };
        let is_attribute = output.last().is_some_and(|last| is_mark(last, '#'));
        match Conditional::parse(&group).filter(|found| is_attribute && found.condition.to_string() == condition) {
            Some(found) => {
                output.pop();
                output.extend(found.answered(holds));
            }
            None => {
                let mut answered = Group::new(group.delimiter(), answer(group.stream(), condition, holds));
                answered.set_span(group.span());
                output.push(answered.into());
            }
        }
    }
    output.into_iter().collect()
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// `cfg(condition)` or `cfg_attr(condition, attributes..)`
struct Conditional {
    condition: TokenStream,
    /// `None` for `cfg`.
    attributes: Option<Vec<TokenStream>>,
}

impl Conditional {
    fn parse(attribute: &Group) -> Option<Self> {
        let mut tokens = attribute.stream().into_iter();
        let (name, list) = match (tokens.next()?, tokens.next()) {
            // A `$(#[$meta:meta])*` of another macro arrives in an invisible group.
            (TokenTree::Group(inner), None) if inner.delimiter() == Delimiter::None => return Self::parse(&inner),
            (TokenTree::Ident(name), Some(TokenTree::Group(list))) if name == "cfg" || name == "cfg_attr" => {
                (name, list)
            }
            _ => return None,
        };
        let tokens: Vec<TokenTree> = list.stream().into_iter().collect();
        let mut parts = tokens.split(|token| is_mark(token, ',')).filter(|part| !part.is_empty());
        let condition = parts.next()?.iter().cloned().collect();
        let attributes = (name == "cfg_attr").then(|| parts.map(|part| part.iter().cloned().collect()).collect());
        (attributes.is_some() || !is_empty_any(&condition)).then_some(Self { condition, attributes })
    }

    fn answered(self, holds: bool) -> TokenStream {
        match (self.attributes, holds) {
            (Some(attributes), true) => quote!(#(#[#attributes])*),
            (None, false) => quote!(#[cfg(any())]),
            (Some(_), false) | (None, true) => TokenStream::new(),
        }
    }
}
