//! Adds up the differences: which versions have each method, and each guarded field.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Error, Ident};

use super::ast::{FieldChange, Label, Method, Releases, Sign, Step, Version};
use super::naming::suggest;

/// A facade, by method instead of by version.
pub struct Resolved<'a> {
    /// In ascending order, like every list of versions here.
    pub versions: Vec<u32>,
    pub methods: Vec<ResolvedMethod<'a>>,
    /// For an extension, what each version takes from the facade that it extends.
    pub inherited: Vec<(u32, Inherited<'a>)>,
}

/// The methods that an extension's version has from the extended facade. The macro cannot see that facade, so it
/// leaves these names for the compiler to check.
#[derive(Clone)]
pub struct Inherited<'a> {
    /// The version's base. For a block without one, which adds to an existing version, its own label.
    pub from: &'a Label,
    pub removed: Vec<&'a Ident>,
    /// Methods, each with the path of a request field that it no longer knows.
    pub lost_fields: Vec<(&'a Ident, &'a [Ident])>,
}

pub struct ResolvedMethod<'a> {
    pub declared: &'a Method,
    pub versions: Vec<u32>,
    pub guards: Vec<Guard<'a>>,
}

/// A request field that some version or release lacks.
pub struct Guard<'a> {
    pub path: &'a [Ident],
    /// The versions that have the field, each with the releases on which it does.
    pub known_to: Vec<(u32, Releases)>,
}

/// What one version has. Methods are indices into `Resolver::methods`.
#[derive(Clone, Default)]
struct Contents<'a> {
    methods: BTreeSet<usize>,
    /// The latest change to each field, in this version or one that it is based on.
    fields: BTreeMap<(usize, &'a [Ident]), &'a FieldChange>,
    inherited: Option<Inherited<'a>>,
}

struct Resolver<'a, 'e> {
    is_extension: bool,
    methods: Vec<&'a Method>,
    first_mentions: Vec<(usize, &'a FieldChange)>,
    versions: BTreeMap<u32, Contents<'a>>,
    errors: &'e mut Vec<Error>,
}

/// Resolves what it can, and adds each mistake to `errors`.
pub fn resolve<'a>(versions: &'a [Version], is_extension: bool, errors: &mut Vec<Error>) -> Resolved<'a> {
    let mut resolver =
        Resolver { is_extension, methods: Vec::new(), first_mentions: Vec::new(), versions: BTreeMap::new(), errors };
    for version in versions {
        resolver.add_version(version);
    }
    let inherited = |(number, contents): (&u32, &Contents<'a>)| Some((*number, contents.inherited.clone()?));
    Resolved {
        versions: resolver.versions.keys().copied().collect(),
        methods: resolver.methods.iter().enumerate().map(|(index, method)| resolver.summarise(index, method)).collect(),
        inherited: resolver.versions.iter().filter_map(inherited).collect(),
    }
}

impl<'a> Resolver<'a, '_> {
    fn refuse(&mut self, token: &Ident, message: String) {
        self.errors.push(Error::new(token.span(), message));
    }

    fn add_version(&mut self, version: &'a Version) {
        let label = &version.label.token;
        if self.versions.contains_key(&version.label.number) {
            self.refuse(label, format!("`{label}` is declared twice; merge the two blocks, or renumber this one"));
        }
        let mut contents = self.base_of(version);
        for step in &version.steps {
            match step {
                Step::Add(method) => self.add(method, &mut contents),
                Step::Remove(names) => {
                    for name in names {
                        if let Some(inherited) = self.inherited_with(&mut contents, name, version) {
                            inherited.removed.push(name);
                        } else if let Some(index) = self.find_in(&contents, name, "remove", version) {
                            contents.methods.remove(&index);
                        }
                    }
                }
                Step::Restore(names) => names.iter().for_each(|name| self.restore(name, &mut contents)),
                Step::Change { method, fields } => {
                    if let Some(inherited) = self.inherited_with(&mut contents, method, version) {
                        fields.iter().for_each(|field| self.change_inherited(method, field, inherited));
                    } else if let Some(index) = self.find_in(&contents, method, "change", version) {
                        fields.iter().for_each(|field| self.change(index, field, &mut contents));
                    }
                }
            }
        }
        self.versions.entry(version.label.number).or_insert(contents);
    }

    /// Returns what the version inherits, if `name` is not one of the extension's own methods.
    fn inherited_with<'c>(
        &mut self,
        contents: &'c mut Contents<'a>,
        name: &Ident,
        version: &Version,
    ) -> Option<&'c mut Inherited<'a>> {
        let is_own = contents.methods.iter().any(|&index| self.methods[index].name == *name);
        let inherited = contents.inherited.as_mut().filter(|_| !is_own)?;
        if version.base.is_none() {
            let label = &version.label.token;
            self.refuse(
                name,
                format!("an extension can only add methods to `{label}`; change `{name}` in a new version"),
            );
        }
        Some(inherited)
    }

    fn change_inherited(&mut self, method: &'a Ident, field: &'a FieldChange, inherited: &mut Inherited<'a>) {
        if field.sign == Sign::Lost {
            return inherited.lost_fields.push((method, &field.path));
        }
        let message = format!(
            "an inherited method can only lose fields; to send new ones, write `remove {method};` and declare it \
             again with a struct that has the old one as a `#[flatten]` field"
        );
        self.refuse(&field.path[0], message);
    }

    fn base_of(&mut self, version: &'a Version) -> Contents<'a> {
        let from = version.base.as_ref().unwrap_or(&version.label);
        let unchanged = Inherited { from, removed: Vec::new(), lost_fields: Vec::new() };
        if let Some(contents) = version.base.as_ref().and_then(|base| self.versions.get(&base.number)) {
            return Contents { inherited: contents.inherited.is_some().then_some(unchanged), ..contents.clone() };
        }
        if version.starts_empty {
            return Contents::default();
        }
        if self.is_extension {
            return Contents { inherited: Some(unchanged), ..Contents::default() };
        }
        let Some(base) = &version.base else {
            return self.forgotten_base(&version.label);
        };
        let way_out = match self.versions.keys().next_back() {
            Some(last) => format!("base it on a version declared above, such as `v{last}`"),
            None => "the first version has no base".to_owned(),
        };
        self.refuse(&base.token, format!("unknown base version `{}`; {way_out}", base.token));
        // The likeliest meaning, so that one mistake does not cause more.
        self.versions.values().next_back().cloned().unwrap_or_default()
    }

    /// Only the first version may leave out its base.
    fn forgotten_base(&mut self, label: &Label) -> Contents<'a> {
        let Some((last, contents)) = self.versions.last_key_value().map(|(last, it)| (*last, it.clone())) else {
            return Contents::default();
        };
        if !self.versions.contains_key(&label.number) {
            let label = &label.token;
            let message = format!(
                "`{label}` has no base; write `{label}: v{last}` to start with the methods of v{last}, or \
                 `{label}: empty` to start with none"
            );
            self.refuse(label, message);
        }
        contents
    }

    fn add(&mut self, method: &'a Method, contents: &mut Contents<'a>) {
        let name = &method.name;
        if self.methods.iter().any(|other| other.name == *name) {
            let wire = method.wire_name();
            let message = format!(
                "`{name}` is declared twice; inherit it from a base version, bring it back with `restore {name};`, \
                 or give its new form another name and `#[wire = \"{wire}\"]`"
            );
            return self.refuse(name, message);
        }
        contents.methods.insert(self.methods.len());
        self.methods.push(method);
    }

    fn find_in(&mut self, contents: &Contents<'a>, name: &Ident, verb: &str, version: &Version) -> Option<usize> {
        let present = || contents.methods.iter().map(|&index| (index, &self.methods[index].name));
        let found = present().find(|(_, other)| *other == name).map(|(index, _)| index);
        if found.is_none() {
            let base = &version.base.as_ref().unwrap_or(&version.label).token;
            let way_out = suggest(&name.to_string(), present().map(|(_, other)| other));
            self.refuse(name, format!("cannot {verb} `{name}`: {base} has no such method; {way_out}"));
        }
        found
    }

    fn restore(&mut self, name: &Ident, contents: &mut Contents<'a>) {
        match self.methods.iter().position(|method| method.name == *name) {
            Some(index) if contents.methods.insert(index) => {}
            Some(_) => self.refuse(name, format!("cannot restore `{name}`: it was not removed; delete it here")),
            None => {
                let way_out = suggest(&name.to_string(), self.methods.iter().map(|method| &method.name));
                self.refuse(name, format!("cannot restore `{name}`: no version above has it; {way_out}"));
            }
        }
    }

    fn change(&mut self, method: usize, field: &'a FieldChange, contents: &mut Contents<'a>) {
        if !self.first_mentions.iter().any(|(other, first)| *other == method && first.path == field.path) {
            self.first_mentions.push((method, field));
        }
        let before = contents.fields.insert((method, &field.path), field);
        let unbounded = |change: &FieldChange| change.releases.since.is_none() && change.releases.until.is_none();
        if let (Some(before), Some(name)) = (before, field.path.last())
            && before.sign == field.sign
            && unbounded(before)
            && unbounded(field)
        {
            let state = if field.sign == Sign::Lost { "gone" } else { "there" };
            self.refuse(name, format!("`{name}` is already {state}; delete this change"));
        }
    }

    fn summarise(&self, index: usize, declared: &'a Method) -> ResolvedMethod<'a> {
        let having = || self.versions.iter().filter(|(_, contents)| contents.methods.contains(&index));
        let guard = |first: &'a FieldChange| Guard {
            path: &first.path,
            known_to: having()
                .filter_map(|(&number, contents)| match contents.fields.get(&(index, &first.path[..])) {
                    Some(change) => (change.sign != Sign::Lost).then(|| (number, change.releases.clone())),
                    None => (first.sign != Sign::Gained).then(|| (number, Releases::default())),
                })
                .collect(),
        };
        let mentions = self.first_mentions.iter().filter(|(method, _)| *method == index);
        ResolvedMethod {
            declared,
            versions: having().map(|(&number, _)| number).collect(),
            guards: mentions.map(|(_, first)| guard(first)).collect(),
        }
    }
}
