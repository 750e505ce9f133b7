//! The declarations as source text: what they say, and where in which file they say it.

pub mod comments;
#[cfg(test)]
mod doc_coverage;
mod lower;
pub mod statements;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Group, TokenStream, TokenTree};

use crate::shape::api::Api;
use crate::shape::form::Start;
use crate::shape::{Ty, names};
use juju_api_syntax::ast::{Declaration, Encoding, Header, Origin, Scope};
use juju_api_syntax::naming::unraw;
use statements::Block;

pub const CATALOG: &str = "facades/src/catalog.rs";

/// The folders that hold declarations, and then those that hold names which a new one must avoid.
const FOLDERS: [&str; 7] = [
    "facades/src/client",
    "facades/src/agent",
    "facades/src/topics",
    "facades/src/agent_topics",
    "facades/src/values",
    "facades/src/syntax",
    "src/connection",
];

/// The text of files, by their paths from the project's root.
pub type Texts = BTreeMap<PathBuf, String>;

/// Reads the catalog and every file of declarations.
pub fn read(root: &Path) -> Result<Texts> {
    let mut paths = vec![PathBuf::from(CATALOG)];
    for folder in FOLDERS.map(Path::new) {
        let inside = root.join(folder).read_dir().into_iter().flatten().flatten();
        let inside = inside.map(|entry| folder.join(entry.file_name()));
        paths.extend(inside.filter(|path| path.extension().is_some_and(|end| end == "rs")));
    }
    let read = |path: PathBuf| {
        let text =
            std::fs::read_to_string(root.join(&path)).with_context(|| format!("cannot read {}", path.display()))?;
        Ok((path, text))
    };
    paths.into_iter().map(read).collect()
}

/// Whether a file is compiled only with the `agent` feature.
pub fn is_agent(file: &Path) -> bool {
    file.parent().is_some_and(|folder| folder.ends_with("agent") || folder.ends_with("agent_topics"))
}

/// A scope as a header spells it.
pub fn scope_word(scope: Scope) -> &'static str {
    match scope {
        Scope::Controller => "controller",
        Scope::Model => "model",
        Scope::Any => "any",
    }
}

#[derive(Default)]
pub struct Source {
    pub api: Api,
    /// By wire name.
    pub facades: BTreeMap<String, FacadeSite>,
    /// Structs and enums.
    pub types: BTreeMap<String, TypeSite>,
    /// The public types and traits that are written by hand.
    hand_written: BTreeSet<String>,
}

/// Where a facade is declared. Every position here is a byte offset in the file.
pub struct FacadeSite {
    pub file: PathBuf,
    pub name: String,
    pub scope: Scope,
    pub header_end: usize,
    /// The closing brace of its `facade!`.
    pub end: usize,
    pub blocks: Vec<Block>,
}

pub struct TypeSite {
    pub file: PathBuf,
    /// With its docs.
    pub whole: Range<usize>,
    /// Between a struct's braces. An enum has none.
    pub body: Option<Range<usize>>,
    /// Where the name of each field starts.
    pub fields: BTreeMap<String, usize>,
}

impl Source {
    pub fn parse(texts: &Texts) -> Result<Self> {
        let mut source = Self::default();
        for (file, text) in texts {
            source.parse_file(file, text).map_err(|error| {
                let start = error.span().start();
                anyhow!("{}:{}:{}: {error}", file.display(), start.line, start.column + 1)
            })?;
        }
        source.tell_enums_from_structs();
        Ok(source)
    }

    /// Whether a facade or a type has this Rust name. The two share one namespace in a declaration's file.
    pub fn has_name(&self, name: &str) -> bool {
        self.types.contains_key(name)
            || self.hand_written.contains(name)
            || self.facades.values().any(|site| site.name == name)
            || names::is_reserved(name)
    }

    fn parse_file(&mut self, file: &Path, text: &str) -> syn::Result<()> {
        let tokens: Vec<TokenTree> = text.parse::<TokenStream>()?.into_iter().collect();
        for window in tokens.windows(3) {
            match window {
                [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(group)] if name == "facade" => {
                    self.parse_invocation(file, text, group)?;
                }
                [TokenTree::Ident(visibility), TokenTree::Ident(_), TokenTree::Ident(name)] if visibility == "pub" => {
                    self.hand_written.insert(name.to_string());
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn parse_invocation(&mut self, file: &Path, text: &str, group: &Group) -> syn::Result<()> {
        let declaration: Declaration = syn::parse2(group.stream())?;
        let items = statements::split(group);
        let around = |name: &syn::Ident| statements::around(&items, name).range.clone();
        for declared in &declaration.structs {
            let start = |name: &syn::Ident| (unraw(name), name.span().byte_range().start);
            let braces = declared.brace.span.join().byte_range();
            let site = TypeSite {
                file: file.to_owned(),
                whole: around(&declared.name),
                body: Some(braces.start + 1..braces.end - 1),
                fields: declared.fields.iter().map(|field| start(&field.name)).collect(),
            };
            self.types.insert(declared.name.to_string(), site);
            // Juju's schemas are flattened as they are read, so only a facade without one has `#[flatten]` fields.
            let keyed = declared.fields.iter().filter(|field| field.encoding != Encoding::Flatten);
            self.api.structs.insert(declared.name.to_string(), keyed.map(lower::field).collect());
        }
        for name in declaration.enums.iter().map(|declared| &declared.name) {
            let site = TypeSite { file: file.to_owned(), whole: around(name), body: None, fields: BTreeMap::new() };
            self.types.insert(name.to_string(), site);
        }
        let Some(header) = &declaration.header else { return Ok(()) };
        let Origin::New(scope) = header.origin else {
            return Err(syn::Error::new(header.name.span(), "edit the facade's own declaration, and do not extend it"));
        };
        self.api.facades.insert(header.wire_name(), lower::facade(&declaration.versions)?);
        self.note_watcher(header);
        let header_end = around(&header.name).end;
        let site = FacadeSite {
            file: file.to_owned(),
            name: header.name.to_string(),
            scope,
            header_end: header_end + comments::trailing(&text[header_end..]).len(),
            end: group.span_close().byte_range().start,
            blocks: declaration.versions.iter().map(|version| Block::new(version, &items, text)).collect(),
        };
        self.facades.insert(header.wire_name(), site);
        Ok(())
    }

    fn note_watcher(&mut self, header: &Header) {
        let Some(options) = &header.watcher else { return };
        let next = self.api.facades[&header.wire_name()].methods.iter().find(|method| method.name == "next");
        let form = next.map(|next| next.form.clone()).unwrap_or_default();
        let start = Start { id_key: options.id_key.clone(), first_event: options.first_event_at_start.then_some(form) };
        self.api.watchers.insert(header.name.to_string(), start);
    }

    /// A name alone does not say which it is, and its declaration may be in a later file.
    fn tell_enums_from_structs(&mut self) {
        let methods = self.api.facades.values_mut().flat_map(|facade| &mut facade.methods);
        let first_events = self.api.watchers.values_mut().filter_map(|start| start.first_event.as_mut());
        let forms = methods.map(|method| &mut method.form).chain(first_events);
        let in_forms = forms.flat_map(|form| form.params.iter_mut().chain(&mut form.payload));
        for leaf in self.api.structs.values_mut().flatten().map(|field| &mut field.ty).chain(in_forms).map(Ty::leaf_mut)
        {
            if let Ty::Struct(name) = leaf
                && self.types.get(name).is_some_and(|site| site.body.is_none())
            {
                *leaf = Ty::Enum(name.clone());
            }
        }
    }
}
