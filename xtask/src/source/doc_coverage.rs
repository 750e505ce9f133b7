//! Checks that the declarations are documented. The compiler cannot, since the macro adds a line to every item.

use proc_macro2::{TokenStream, TokenTree};
use syn::Type;

use crate::source;
use juju_api_syntax::ast::{Declaration, Method, Step};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::{RustAttributes, argument_of};

/// Returns every declaration, with whether it is for agents.
fn declarations() -> Vec<(bool, Declaration)> {
    let mut found = Vec::new();
    for (file, text) in source::read(crate::workspace()).unwrap().iter().filter(|(it, _)| it.starts_with("facades")) {
        let tokens: Vec<TokenTree> = text.parse::<TokenStream>().unwrap().into_iter().collect();
        for window in tokens.windows(3) {
            if let [TokenTree::Ident(name), TokenTree::Punct(_), TokenTree::Group(group)] = window
                && name == "facade"
            {
                found.push((source::is_agent(file), syn::parse2(group.stream()).unwrap()));
            }
        }
    }
    found
}

fn methods(declaration: &Declaration) -> impl Iterator<Item = &Method> {
    let steps = declaration.versions.iter().flat_map(|version| &version.steps);
    steps.filter_map(|step| if let Step::Add(method) = step { Some(&**method) } else { None })
}

fn doc(attributes: &RustAttributes) -> String {
    attributes.doc_lines().join(" ")
}

/// Whether a doc has a word that is neither in the name nor a filler.
fn says_more_than(name: &str, doc: &str) -> bool {
    const FILLERS: [&str; 11] = ["the", "a", "an", "of", "for", "each", "its", "s", "is", "return", "get"];
    let singular = |word: &str| word.to_lowercase().trim_end_matches('s').to_owned();
    let known: Vec<_> = name.split('_').chain(FILLERS).map(singular).collect();
    doc.split(|letter: char| !letter.is_alphanumeric()).any(|word| !known.contains(&singular(word)))
}

#[test]
fn every_method_has_a_doc_and_a_clients_says_who_may_call_it() {
    let (mut checked, mut faults) = (0, Vec::new());
    for (for_agents, declaration) in declarations() {
        // A watcher's `next` and `stop` become a stream, which the watcher's own doc describes.
        let Some(header) = declaration.header.as_ref().filter(|header| header.watcher.is_none()) else { continue };
        for method in methods(&declaration) {
            let (name, doc) = (unraw(&method.name), doc(&method.attributes));
            let says_who = ["Needs ", " needs ", "may call it"].iter().any(|phrase| doc.contains(phrase));
            if !says_more_than(&name, &doc) {
                faults.push(format!("{}::{name} needs a doc that says more than its name", header.name));
            } else if !for_agents && !says_who {
                faults
                    .push(format!("{}::{name} must say what access it \"Needs\", or who \"may call it\"", header.name));
            }
            checked += 1;
        }
    }
    assert!(checked > 1000, "only {checked} methods were found");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether a field is one of the kinds that a name and a type never explain: a size, a time limit or a `force`.
fn always_needs_doc(name: &str, ty: &Type) -> bool {
    let is_named = |wanted: &str| matches!(argument_of(ty, "Option").unwrap_or(ty), Type::Path(path) if path.path.is_ident(wanted));
    let is_size = name.ends_with("size") || matches!(name, "mem" | "memory" | "root_disk");
    is_size && (is_named("u64") || is_named("i64")) || is_named("Duration") || name.starts_with("force")
}

#[test]
fn a_clients_sizes_and_time_limits_have_docs_and_no_doc_repeats_a_name() {
    let mut faults = Vec::new();
    for (for_agents, declaration) in declarations() {
        for declared in &declaration.structs {
            for field in &declared.fields {
                let (name, doc) = (unraw(&field.name), doc(&field.attributes));
                let needs_doc = !doc.is_empty() || !for_agents && always_needs_doc(&name, &field.ty);
                if needs_doc && !says_more_than(&name, &doc) {
                    faults.push(format!("{}::{name} needs a doc that says more than its name", declared.name));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
