//! Mistakes that parse, and that would otherwise surface as errors in generated code or on the wire.

use std::collections::HashSet;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, Ident, LitStr};

use juju_api_syntax::ast::{Declaration, Enum, Header, Item, Method, Output, Params, Releases, Step, Struct};
use juju_api_syntax::naming::CLIENT_METHODS;
use juju_api_syntax::resolve::Resolved;

pub fn validate(declaration: &Declaration, resolved: &Resolved<'_>, errors: &mut Vec<Error>) {
    let mut check = Check { errors };
    check.outline(declaration);
    if let Some(header) = declaration.header.as_ref().filter(|header| header.watcher.is_some()) {
        check.watcher(header, resolved);
    }
    for method in &resolved.methods {
        check.method(method.declared);
        if let (Params::None, Some(guard)) = (&method.declared.params, method.guards.first()) {
            let name = &method.declared.name;
            check.refuse(&guard.path[0], format!("`{name}` takes no parameters, so it has no field to guard"));
        }
    }
    for step in declaration.versions.iter().flat_map(|version| &version.steps) {
        if let Step::Change { fields, .. } = step {
            fields.iter().for_each(|field| check.releases(&field.releases));
        }
    }
    declaration.structs.iter().for_each(|declared| check.structure(declared));
    declaration.enums.iter().for_each(|declared| check.enumeration(declared));
}

/// The numbers of a release such as `3.6` or `3.6.14`. A pre-release such as `4.1-beta2` counts as its line.
fn release_numbers(release: &LitStr) -> Option<Vec<u32>> {
    let release = release.value();
    let (numbers, stage) = release.split_once('-').map_or((&*release, None), |(line, stage)| (line, Some(stage)));
    let numbers = numbers.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let is_valid = match stage {
        None => matches!(numbers.len(), 2 | 3),
        Some(stage) => {
            let number = stage.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
            numbers.len() == 2 && number != stage && number.parse::<u32>().is_ok()
        }
    };
    is_valid.then_some(numbers)
}

struct Check<'a> {
    errors: &'a mut Vec<Error>,
}

impl Check<'_> {
    fn refuse(&mut self, tokens: impl ToTokens, message: impl std::fmt::Display) {
        self.errors.push(Error::new_spanned(tokens, message));
    }

    fn outline(&mut self, declaration: &Declaration) {
        match (&declaration.header, declaration.versions.first()) {
            (None, Some(version)) => {
                self.refuse(&version.label.token, "a version needs a facade: begin with `pub Name: model;`");
            }
            (Some(header), None) => self.refuse(&header.name, "a facade needs a version: add `v1 { .. }`"),
            _ => {}
        }
    }

    fn watcher(&mut self, header: &Header, resolved: &Resolved<'_>) {
        let methods = || resolved.methods.iter().map(|method| method.declared);
        if !["next", "stop"].iter().all(|needed| methods().any(|method| method.name == needed)) {
            self.refuse(&header.name, "a watcher needs both `fn next() -> ..;` and `fn stop();`");
        }
        for method in methods() {
            let plain = matches!(method.params, Params::None) && method.bulk.is_none() && method.watch.is_none();
            let gives_nothing = matches!(method.output, Output::One(Item::Nothing));
            if !(plain && (method.name == "next" || method.name == "stop" && gives_nothing)) {
                self.refuse(&method.name, "a watcher has only `fn next() -> ..;` and `fn stop();`");
            }
            if let Some(read) = &method.read {
                self.refuse(read, "a watcher's calls cannot be sent again, since each uses up an event; remove `read`");
            }
        }
    }

    fn method(&mut self, method: &Method) {
        let name = &method.name;
        if CLIENT_METHODS.iter().any(|taken| name == taken) {
            let wire = method.wire_name();
            self.refuse(
                name,
                format!("every client has a `{name}`; choose another name and add `#[wire = \"{wire}\"]`"),
            );
        }
        let item = match (&method.bulk, &method.output) {
            (None, Output::List { bracket, item, .. }) => {
                let message = "`[..]` gives one outcome per item: write `bulk fn`, or `Vec<..>` for a plain list";
                self.errors.push(Error::new(bracket.span.span(), message));
                item
            }
            (Some(bulk), Output::One(item)) => {
                self.refuse(bulk, "a `bulk` method gives a list: write `-> [()]` or `-> [result: T]`");
                item
            }
            (_, Output::List { item, .. } | Output::One(item)) => item,
        };
        if let Some(watch) = &method.watch {
            if !matches!(item, Item::Whole(_)) {
                self.refuse(watch, "a `watch` method gives a watcher: write `-> NotifyWatcher`, or `-> [..]` if bulk");
            }
            if let Some(read) = &method.read {
                self.refuse(read, "starting a watcher changes the controller's state; remove `read`");
            }
        }
        self.pairing(method);
        self.releases(&method.releases);
    }

    fn pairing(&mut self, method: &Method) {
        let is_bulk = method.bulk.is_some();
        if let Some(field) = &method.pairs
            && !(is_bulk && matches!(method.params, Params::Whole(_)))
        {
            self.refuse(field, "`pairs` is for a `bulk` method that takes a struct; remove it");
        }
        if let Some(flag) = &method.unpaired
            && !(is_bulk && matches!(method.params, Params::List(..)))
        {
            self.refuse(flag, "`unpaired` is for a `bulk` method that takes a list; remove it");
        }
    }

    fn releases(&mut self, releases: &Releases) {
        for bound in [&releases.since, &releases.until].into_iter().flatten() {
            if release_numbers(bound).is_none() {
                self.refuse(bound, "expected a Juju release, such as \"3.6\" or \"3.6.14\"");
            }
        }
        if let (Some(since), Some(until)) = (&releases.since, &releases.until)
            && let (Some(first), Some(last)) = (release_numbers(since), release_numbers(until))
            && first.iter().take(last.len()).gt(&last)
        {
            self.refuse(until, "`until` is before `since`, so no release is left; swap them");
        }
    }

    fn structure(&mut self, declared: &Struct) {
        let keys = declared.fields.iter().flat_map(|field| {
            std::iter::once(field.wire_name())
                .chain(field.also.as_ref().map(LitStr::value))
                .map(|key| (&field.name, key))
        });
        self.distinct(keys);
    }

    fn enumeration(&mut self, declared: &Enum) {
        for name in declared.variants.iter().map(|variant| &variant.name) {
            if name == "Unset" || name == "Other" {
                self.refuse(name, format!("every enum gets `{name}`; choose another name and add `#[wire = \"..\"]`"));
            }
        }
        self.distinct(declared.variants.iter().map(|variant| (&variant.name, variant.wire_name())));
    }

    fn distinct<'a>(&mut self, wire_names: impl Iterator<Item = (&'a Ident, String)>) {
        let mut seen = HashSet::new();
        for (name, wire) in wire_names {
            if !seen.insert(wire.clone()) {
                self.refuse(
                    name,
                    format!("`{wire}` is on the wire twice; remove one, or change its `#[wire = \"..\"]`"),
                );
            }
        }
    }
}
