//! A version's block, cut into statements that keep their text and their comments.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenTree};
use syn::{Ident, LitStr};

use super::{comments, lower};
use crate::release::Bounds;
use crate::shape::request::Path;
use juju_api_syntax::ast::{FieldChange, Sign, Step, Version};
use juju_api_syntax::naming::unraw;

/// Tokens up to a `;` or a closing brace.
pub struct Run {
    pub range: Range<usize>,
    braces: Option<Group>,
}

pub fn split(group: &Group) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut first = None;
    for token in group.stream() {
        let Range { start, end } = token.span().byte_range();
        let start = *first.get_or_insert(start);
        let braces = match token {
            TokenTree::Punct(mark) if mark.as_char() == ';' => None,
            TokenTree::Group(inner) if inner.delimiter() == Delimiter::Brace => Some(inner),
            _ => continue,
        };
        runs.push(Run { range: start..end, braces });
        first = None;
    }
    runs
}

pub fn around<'a>(runs: &'a [Run], name: &Ident) -> &'a Run {
    &runs[runs.partition_point(|run| run.range.end <= name.span().byte_range().start)]
}

/// `v3: v2 { .. }`
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub number: u32,
    pub base: Option<u32>,
    pub starts_empty: bool,
    /// From the label to the closing brace. `None` if the block is not in the file yet.
    pub range: Option<Range<usize>>,
    /// The same, with the comments above it and the one that ends its last line.
    pub with_comments: Range<usize>,
    pub statements: Vec<Statement>,
    /// Comments after the last statement.
    pub tail: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub says: Says,
    /// The space and the comments before it.
    pub lead: String,
    pub text: String,
    /// A comment on the rest of its last line.
    pub trail: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Says {
    Method { name: String, parts: MethodParts },
    Remove(Vec<String>),
    Restore(Vec<String>),
    Change { method: String, fields: Vec<Change> },
}

/// Places in the text of a method's statement.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MethodParts {
    /// Where its docs and attributes end.
    pub head: usize,
    pub since: Option<Range<usize>>,
    pub until: Option<Range<usize>>,
}

/// `+ cloud.region since "3.1.2"`
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub sign: Sign,
    pub path: Path,
    pub bounds: Bounds,
}

impl Block {
    pub fn new(version: &Version, items: &[Run], text: &str) -> Self {
        let item = around(items, &version.label.token);
        let inside = version.brace.span.open().byte_range().end..item.range.end - 1;
        let mut done = inside.start;
        let mut statements = Vec::new();
        for (step, Run { range, .. }) in version.steps.iter().zip(item.braces.as_ref().map(split).unwrap_or_default()) {
            let trail = comments::trailing(&text[range.end..inside.end]);
            statements.push(Statement {
                says: says(step, range.start, text),
                lead: text[done.min(range.start)..range.start].to_owned(),
                text: text[range.clone()].to_owned(),
                trail: trail.to_owned(),
            });
            done = range.end + trail.len();
        }
        let (start, end) = (version.label.token.span().byte_range().start, item.range.end);
        Self {
            number: version.label.number,
            base: version.base.as_ref().map(|base| base.number),
            starts_empty: version.starts_empty,
            range: Some(start..end),
            with_comments: comments::start_of_leading(&text[..start])..end + comments::trailing(&text[end..]).len(),
            statements,
            tail: text[done..inside.end].trim_end().to_owned(),
        }
    }
}

fn says(step: &Step, start: usize, text: &str) -> Says {
    let names = |names: &[Ident]| names.iter().map(unraw).collect();
    match step {
        Step::Remove(removed) => Says::Remove(names(removed)),
        Step::Restore(restored) => Says::Restore(names(restored)),
        Step::Change { method, fields } => {
            let change = |field: &FieldChange| Change {
                sign: field.sign,
                path: names(&field.path),
                bounds: lower::bounds(&field.releases),
            };
            Says::Change { method: unraw(method), fields: fields.iter().map(change).collect() }
        }
        Step::Add(method) => {
            let place = |bound: &Option<LitStr>| {
                bound.as_ref().map(|bound| bound.span().byte_range()).map(|at| at.start - start..at.end - start)
            };
            let modifier = [&method.read, &method.bulk, &method.watch].into_iter().flatten().next();
            let keyword = || text[..method.name.span().byte_range().start].rfind("fn").unwrap_or(start);
            let head = modifier.map_or_else(keyword, |word| word.span().byte_range().start) - start;
            let head = text[start..start + head].strip_suffix("pub ").map_or(head, str::len);
            let parts =
                MethodParts { head, since: place(&method.releases.since), until: place(&method.releases.until) };
            Says::Method { name: unraw(&method.name), parts }
        }
    }
}
