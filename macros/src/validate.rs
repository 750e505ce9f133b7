//! Mistakes that parse, and that would otherwise surface as errors in generated code or on the wire.

use std::collections::HashSet;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Error, GenericArgument, Ident, LitStr, PathArguments, Type};

use juju_api_syntax::argument_of;
use juju_api_syntax::ast::{
    Declaration, Encoding, Enum, Header, Item, Key, Method, Output, Params, Releases, Step, Struct,
};
use juju_api_syntax::naming::CLIENT_METHODS;
use juju_api_syntax::resolve::Resolved;

pub fn validate(declaration: &Declaration, resolved: &Resolved<'_>, errors: &mut Vec<Error>) {
    let mut check = Check { errors };
    check.outline(declaration);
    if let Some(header) = &declaration.header {
        check.go_name(header.wire.as_ref());
        match (header.extended(), &header.watcher) {
            (Some(_), _) => check.extension(header, declaration),
            (None, Some(_)) => check.watcher(header, resolved),
            (None, None) => {}
        }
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

const BYTES_ARE_BASE64: &str = "Go sends bytes as base64, not as a list of numbers; use `Bytes`";

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    if let Type::Path(path) = ty { path.path.segments.last() } else { None }
}

fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|last| last.ident == name)
}

fn is_string_type(ty: &Type) -> bool {
    is_named(ty, "Text")
        || is_named(ty, "String")
        || last_segment(ty).is_some_and(|it| it.ident.to_string().ends_with("Tag"))
}

fn type_arguments(ty: &Type) -> impl Iterator<Item = &Type> {
    let arguments = last_segment(ty).and_then(|last| match &last.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    });
    arguments.into_iter().flatten().filter_map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None })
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

    fn extension(&mut self, header: &Header, declaration: &Declaration) {
        for version in &declaration.versions {
            if let Some(base) = version.base.as_ref().filter(|base| base.number >= version.label.number) {
                self.refuse(&base.token, "in an extension, a version's base must be an older version");
            }
            if header.watcher.is_some() && !version.steps.is_empty() {
                let message = "an extension of a watcher can only add versions that work as before, as in `v2: v1 {}`";
                self.refuse(&version.label.token, message);
            }
        }
    }

    /// Juju finds a facade or a method by an exported Go name, and in no other spelling.
    fn go_name(&mut self, wire: Option<&LitStr>) {
        let Some(wire) = wire else { return };
        let name = wire.value();
        if !name.starts_with(char::is_uppercase) || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
            self.refuse(wire, "Juju's facades and methods have Go names, such as \"ListModels\"");
        }
    }

    fn watcher(&mut self, header: &Header, resolved: &Resolved<'_>) {
        let methods = || resolved.methods.iter().map(|method| method.declared);
        if !["next", "stop"].iter().all(|needed| methods().any(|method| method.name == needed)) {
            self.refuse(&header.name, "a watcher needs both `fn next() -> ..;` and `fn stop();`");
        }
        for method in methods() {
            let plain = matches!(method.params, Params::None) && method.bulk.is_none() && method.watch.is_none();
            let returns_nothing = matches!(method.output, Output::One(Item::Nothing));
            if !(plain && (method.name == "next" || method.name == "stop" && returns_nothing)) {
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
                let message = "`[..]` returns one outcome per item: write `bulk fn`, or `Vec<..>` for a plain list";
                self.errors.push(Error::new(bracket.span.span(), message));
                item
            }
            (Some(bulk), Output::One(item)) => {
                self.refuse(bulk, "a `bulk` method returns a list: write `-> [()]` or `-> [result: T]`");
                item
            }
            (_, Output::List { item, .. } | Output::One(item)) => item,
        };
        if let Some(watch) = &method.watch {
            if !matches!(item, Item::Whole(_)) {
                self.refuse(
                    watch,
                    "a `watch` method returns a watcher: write `-> NotifyWatcher`, or `-> [..]` if bulk",
                );
            }
            if let Some(read) = &method.read {
                self.refuse(read, "starting a watcher changes the controller's state; remove `read`");
            }
        }
        self.go_name(method.wire.as_ref());
        self.parameters(method);
        self.reply_item(method, item);
        self.pairing(method);
        self.releases(&method.releases);
    }

    fn parameters(&mut self, method: &Method) {
        let (Params::Whole(ty) | Params::Keyed(_, ty) | Params::List(_, ty)) = &method.params else { return };
        self.wire_type(ty);
        let item = match &method.params {
            Params::Keyed(..) => argument_of(ty, "Vec"),
            Params::List(..) => Some(ty),
            _ => None,
        };
        match (&method.params, item) {
            (Params::Keyed(..), Some(_)) if method.bulk.is_some() => self.refuse(
                ty,
                "a `bulk` method takes its list as `[T]`, so that the reply is checked to have one result per item",
            ),
            (Params::Keyed(Key::Name(key), _) | Params::List(Key::Name(key), _), Some(item))
                if key == "entities" && is_string_type(item) =>
            {
                let message = "Juju's `entities` are objects with a `tag`, so write `Entity` or `Entity<UnitTag>`; \
                               if these are bare strings, write the key as `\"entities\"`";
                self.refuse(item, message);
            }
            (Params::List(_, item), _) if is_named(item, "u8") => self.refuse(item, BYTES_ARE_BASE64),
            _ => {}
        }
    }

    fn reply_item(&mut self, method: &Method, item: &Item) {
        let (Item::Whole(ty) | Item::BesideError(ty) | Item::Keyed(_, ty)) = item else { return };
        self.wire_type(ty);
        let error_key = method.error_key.as_ref().map_or_else(|| "error".to_owned(), LitStr::value);
        if matches!(item, Item::Keyed(key, _) if key.wire_name().eq_ignore_ascii_case(&error_key)) {
            self.refuse(
                ty,
                format!("`{error_key}` becomes the call's `Err`, so it would never be returned; remove it"),
            );
        }
    }

    fn wire_type(&mut self, ty: &Type) {
        match ty {
            Type::Reference(_) => self.refuse(ty, "write the type without `&`; the macro borrows where it can"),
            _ if argument_of(ty, "Vec").is_some_and(|item| is_named(item, "u8")) => self.refuse(ty, BYTES_ARE_BASE64),
            _ => type_arguments(ty).for_each(|inner| self.wire_type(inner)),
        }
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
        for field in declared.fields.iter().filter(|field| field.encoding == Encoding::Wire) {
            self.wire_type(&field.ty);
        }
        let keyed = declared.fields.iter().filter(|field| field.encoding != Encoding::Flatten);
        let keys = keyed.flat_map(|field| {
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
