//! Applies the corrections in `table.rs`.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::Facade;
use super::table::CORRECTIONS;
use crate::shape::form::Signature;
use crate::shape::{Field, Scalar, Structs, Ty, names};

/// One way in which schemas are wrong or silent.
pub struct Correction {
    pub name: &'static str,
    pub why: &'static str,
    pub rule: Rule,
}

/// Fields, each as `GoType.key`, or as `Facade/Method.key` for a field of one method's reply.
/// `*` stands for any run of letters. `GoType` covers its variants, such as `GoTypeV2` and `GoTypeLegacy`.
pub type Places = &'static [&'static str];

/// Pairs of names.
pub type Pairs = &'static [(&'static str, &'static str)];

/// Where several rules of one kind match, the first wins.
pub enum Rule {
    /// Go types that are sent as another Rust type, whatever their fields.
    Encoded(Pairs),
    /// A key named after its type is an embedding, unless it is one of these.
    Embedded {
        except: Places,
    },
    /// These fields hold a struct of the given name and fields in place of the one in the schema.
    Redefined {
        places: Places,
        name: &'static str,
        fields: Pairs,
    },
    /// Fields that hold an error, whatever their type.
    Errors(Places),
    /// Lists of integers that are bytes.
    Bytes(Places),
    /// Numbers of another kind.
    Numbers(Scalar, Places),
    /// Strings that stay strings, whatever a later rule says.
    PlainText(Places),
    /// Strings and entities that are tags, by kind. The empty kind is any tag.
    Tags(&'static [(&'static str, Places)]),
    /// Maps whose keys are tags, by kind.
    TagKeys(&'static [(&'static str, Places)]),
    /// Strings that are open enums, by the enum's name.
    Enums(&'static [(&'static str, Places)]),
    Secrets(Places),
    /// Strings whose keys [look secret](looks_secret) are secrets, unless they are one of these.
    SecretsByName {
        except: Places,
    },
    /// Facades that are in none of Juju's schemas.
    NoSchema(&'static [&'static str]),
    Pointers(Places),
    /// A Go type, and two keys of it that are one field.
    Aliases(&'static [(&'static str, &'static str, &'static str)]),
    /// `Facade/Method`, or else the Go type of its reply, and the watcher facade that it starts.
    Watchers(Pairs),
    /// `Facade/Method`s whose fields have no guards.
    Unguarded(Places),
    /// `Facade/Method`, and the path of a field that its guard may refuse on a release that has it.
    ComesAndGoes(Pairs),
    /// Go types and their Rust names.
    TypeNames(Pairs),
    /// Fields and their Rust names.
    FieldNames(Pairs),
}

fn rules() -> impl Iterator<Item = &'static Rule> {
    CORRECTIONS.iter().map(|correction| &correction.rule)
}

/// The table in words.
pub fn explain() -> String {
    CORRECTIONS.iter().map(|correction| format!("{}: {}\n", correction.name, correction.why)).collect()
}

fn lookup(pairs: Pairs, name: &str) -> Option<&'static str> {
    pairs.iter().find(|(key, _)| *key == name).map(|(_, value)| *value)
}

pub fn encoding_of(go_name: &str) -> Option<Ty> {
    rules().find_map(|rule| if let Rule::Encoded(pairs) = rule { lookup(pairs, go_name).map(Ty::named) } else { None })
}

pub fn is_unguarded(facade: &str, method: &str) -> bool {
    let place = format!("{facade}/{method}");
    rules().any(|rule| matches!(rule, Rule::Unguarded(places) if places.contains(&place.as_str())))
}

pub fn comes_and_goes(facade: &str, method: &str, path: &[String]) -> bool {
    let (place, path) = (format!("{facade}/{method}"), path.join("."));
    rules().any(|rule| matches!(rule, Rule::ComesAndGoes(pairs) if pairs.contains(&(&place, &path))))
}

pub fn has_schema(facade: &str) -> bool {
    !rules().any(|rule| matches!(rule, Rule::NoSchema(facades) if facades.contains(&facade)))
}

/// Whether a key is named as secrets are, such as `admin_password` or `APIKey`.
pub fn looks_secret(key: &str) -> bool {
    const ANYWHERE: [&str; 3] = ["password", "passwd", "passphrase"];
    const AT_THE_END: [&str; 10] = [
        "secret",
        "token",
        "credential",
        "secretkey",
        "privatekey",
        "apikey",
        "accesskey",
        "signingkey",
        "encryptionkey",
        "clientkey",
    ];
    let letters = names::snake(key).replace('_', "");
    let singular = letters.strip_suffix('s').unwrap_or(&letters);
    ANYWHERE.iter().any(|word| letters.contains(word)) || AT_THE_END.iter().any(|word| singular.ends_with(word))
}

/// A Go type's name without what marks a variant: `DestroyUnitParamsV15` is a `DestroyUnitParams`.
pub fn family(go_name: &str) -> &str {
    let name = go_name.split('@').next().unwrap_or(go_name);
    let unnumbered = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let stem = if unnumbered == name { name.strip_suffix("Legacy") } else { unnumbered.strip_suffix('V') };
    stem.filter(|stem| !stem.is_empty()).unwrap_or(name)
}

/// The Rust name that a Go type should have.
pub fn rust_name(go_name: &str) -> String {
    // One method's own copy of a type must not stand in for the type.
    if let Some((_, method)) = go_name.split_once('/') {
        return format!("{}Result", names::pascal(method));
    }
    let listed =
        |name| rules().find_map(|rule| if let Rule::TypeNames(pairs) = rule { lookup(pairs, name) } else { None });
    listed(go_name).or_else(|| listed(family(go_name))).map_or_else(|| names::pascal(family(go_name)), str::to_owned)
}

fn glob(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == text,
        Some((start, rest)) => text
            .strip_prefix(start)
            .is_some_and(|text| rest.is_empty() || text.char_indices().any(|(index, _)| glob(rest, &text[index..]))),
    }
}

/// Where a field is. A struct copied for one method's reply is named `GoType@Facade/Method`.
struct Place<'a> {
    family: &'a str,
    method: Option<&'a str>,
    key: &'a str,
}

impl Place<'_> {
    fn is(&self, pattern: &str) -> bool {
        pattern
            .split_once('.')
            .is_some_and(|(owner, key)| (self.method == Some(owner) || glob(owner, self.family)) && glob(key, self.key))
    }

    fn is_in(&self, places: Places) -> bool {
        places.iter().any(|pattern| self.is(pattern))
    }

    fn group(&self, groups: &[(&str, Places)]) -> Option<String> {
        groups.iter().find(|(_, places)| self.is_in(places)).map(|(name, _)| (*name).to_owned())
    }
}

/// Corrects facades. They repeat their structs, so each field's correction is worked out once.
#[derive(Default)]
pub struct Corrector {
    done: HashMap<(String, Field), Field>,
}

impl Corrector {
    pub fn correct(&mut self, facade: &mut Facade) -> Result<()> {
        let raw = std::mem::take(&mut facade.structs);
        for name in raw.keys() {
            facade.structs.insert(name.clone(), flattened(name, &raw, &mut Vec::new())?);
        }
        // The hand-written `Entity` stands only for a struct that has nothing but its tag.
        let is_plain = |name: &str| name != "Entity" || raw.get(name).is_some_and(|fields| fields.len() == 1);
        let encode = |ty: &mut Ty| {
            if let Some(encoded) = ty.struct_name().filter(|name| is_plain(name)).and_then(encoding_of) {
                *ty.leaf_mut() = encoded;
            }
        };
        facade.structs.values_mut().flatten().for_each(|field| encode(&mut field.ty));
        let is_watcher = facade.is_watcher();
        for (name, signature) in &mut facade.methods {
            encode(&mut signature.params);
            encode(&mut signature.reply);
            let method = format!("{}/{name}", facade.name);
            if is_watcher {
                drop_watcher_id(signature, &mut facade.structs);
            } else {
                signature.watcher = watcher_of(&method, signature, &facade.structs);
            }
            if has_own_places(&method) {
                copy_for(&method, &mut signature.reply, &mut facade.structs);
            }
        }
        for rule in rules() {
            if let Rule::Redefined { name, fields, .. } = rule {
                let field = |(key, ty): &(&str, &str)| Ok(Field::new(key, Ty::from_rust(&syn::parse_str(ty)?)));
                facade.structs.insert((*name).to_owned(), fields.iter().map(field).collect::<Result<_>>()?);
            }
        }
        for (name, fields) in &mut facade.structs {
            for field in std::mem::take(fields) {
                let done = self.done.entry((name.clone(), field));
                let field = done.or_insert_with_key(|(name, field)| corrected(name, field.clone()));
                // Both spellings of one field may be in the same struct.
                if !fields.iter().any(|other| other.key == field.key) {
                    fields.push(field.clone());
                }
            }
        }
        Ok(())
    }
}

fn flattened<'a>(name: &'a str, raw: &'a Structs, outer: &mut Vec<&'a str>) -> Result<Vec<Field>> {
    ensure!(!outer.contains(&name), "definition `{name}` embeds itself");
    let is_embedding = |field: &&Field| {
        matches!(&field.ty, Ty::Struct(inner) if *inner == field.key)
            && rules().any(|rule| matches!(rule, Rule::Embedded { except } if !except.contains(&field.key.as_str())))
    };
    let (embedded, own): (Vec<&Field>, Vec<&Field>) = raw.get(name).into_iter().flatten().partition(is_embedding);
    let mut fields: Vec<Field> = own.into_iter().cloned().collect();
    outer.push(name);
    for embedding in embedded {
        for field in flattened(&embedding.key, raw, outer)? {
            if !fields.iter().any(|other| other.key == field.key) {
                fields.push(field);
            }
        }
    }
    outer.pop();
    Ok(fields)
}

/// `Next` borrows the type of the reply that starts the watcher, and leaves its id empty.
fn drop_watcher_id(signature: &Signature, structs: &mut Structs) {
    if let Some(fields) = signature.reply.struct_name().and_then(|name| structs.get_mut(name)) {
        fields.retain(|field| field.key != "watcher-id");
    }
}

/// The struct that a reply is, or that it is just a list of.
fn reply_item<'a>(reply: &'a Ty, structs: &'a Structs) -> Option<&'a str> {
    let name = reply.struct_name()?;
    match structs.get(name)?.as_slice() {
        [Field { ty: ty @ Ty::List(_), .. }] => ty.struct_name(),
        _ => Some(name),
    }
}

fn watcher_of(method: &str, signature: &Signature, structs: &Structs) -> Option<String> {
    let item = family(reply_item(&signature.reply, structs)?);
    rules().find_map(|rule| match rule {
        Rule::Watchers(pairs) => lookup(pairs, method).or_else(|| lookup(pairs, item)).map(str::to_owned),
        _ => None,
    })
}

/// A method that the table does not pair starts the one watcher whose `Next` has the same type of reply.
pub fn pair_other_watchers(facades: &mut [Facade]) {
    let event = |it: &Facade| Some((it.methods["Next"].reply.struct_name()?.to_owned(), it.name.clone()));
    let watchers: Vec<_> = facades.iter().filter(|facade| facade.is_watcher()).filter_map(event).collect();
    for Facade { methods, structs, .. } in facades {
        for signature in methods.values_mut().filter(|signature| signature.watcher.is_none()) {
            let has_id = |name: &&str| structs[*name].iter().any(|field| field.key == "watcher-id");
            let item = reply_item(&signature.reply, structs).filter(has_id);
            if let [(_, only)] =
                watchers.iter().filter(|(event, _)| Some(event.as_str()) == item).collect::<Vec<_>>()[..]
            {
                signature.watcher = Some(only.clone());
            }
        }
    }
}

fn has_own_places(method: &str) -> bool {
    let names_it = |places: Places| {
        places.iter().any(|place| place.strip_prefix(method).is_some_and(|rest| rest.starts_with('.')))
    };
    rules().any(|rule| match rule {
        Rule::Secrets(places) => names_it(places),
        Rule::Tags(groups) | Rule::Enums(groups) => groups.iter().any(|(_, places)| names_it(places)),
        _ => false,
    })
}

/// Gives a method its own copy of a reply type that others share, such as `StringResult`.
fn copy_for(method: &str, reply: &mut Ty, structs: &mut Structs) {
    let Ty::Struct(name) = reply.leaf_mut() else { return };
    let Some(mut fields) = structs.get(name).cloned() else { return };
    if let [list] = fields.as_mut_slice()
        && let Ty::Struct(item) = list.ty.leaf_mut()
        && let Some(inner) = structs.get(item).cloned()
    {
        *item = format!("{item}@{method}");
        structs.insert(item.clone(), inner);
    }
    *name = format!("{name}@{method}");
    structs.insert(name.clone(), fields);
}

fn corrected(owner: &str, mut field: Field) -> Field {
    let key = field.key.clone();
    let place = Place { family: family(owner), method: owner.split_once('@').map(|(_, method)| method), key: &key };
    let mut is_pointer = matches!(field.ty, Ty::Optional(_));
    let mut ty = field.ty.bare().clone();
    if let Some(whole) = rules().find_map(|rule| retyped(rule, &place, &ty)) {
        ty = whole;
    }
    for rule in rules() {
        match (rule, &mut ty) {
            (Rule::TagKeys(groups), Ty::Map(_, keys)) => *keys = place.group(groups),
            (Rule::Secrets(places), _) if place.is_in(places) => ty = Ty::Secret(Box::new(ty)),
            (Rule::SecretsByName { except }, found)
                if !found.is_secret()
                    && matches!(found.leaf(), Ty::Scalar(Scalar::Text | Scalar::Bytes | Scalar::Any))
                    && looks_secret(&key)
                    && !place.is_in(except) =>
            {
                ty = Ty::Secret(Box::new(ty));
            }
            (Rule::Pointers(places), _) if place.is_in(places) => is_pointer = true,
            (Rule::Aliases(aliases), _) => {
                let found =
                    aliases.iter().find(|(owner, one, other)| *owner == place.family && (key == *one || key == *other));
                if let Some((_, one, other)) = found {
                    field =
                        Field { also: Some((*other).to_owned()), omitted: field.omitted, ..Field::new(one, Ty::EMPTY) };
                }
            }
            (Rule::FieldNames(pairs), _) => {
                if let Some((_, name)) = pairs.iter().find(|(pattern, _)| place.is(pattern)) {
                    field.name = (*name).to_owned();
                }
            }
            _ => {}
        }
    }
    Field { ty: if is_pointer { Ty::Optional(Box::new(ty)) } else { ty }, ..field }
}

/// The field's true type, if this rule is about it.
fn retyped(rule: &Rule, place: &Place<'_>, ty: &Ty) -> Option<Ty> {
    let leaf = match (rule, ty.leaf()) {
        (Rule::Errors(places), _) if place.is_in(places) => return Some(Ty::Scalar(Scalar::Error)),
        (Rule::Bytes(places), leaf @ Ty::Scalar(Scalar::Int)) if *ty == Ty::List(Box::new(leaf.clone())) => {
            return place.is_in(places).then_some(Ty::Scalar(Scalar::Bytes));
        }
        (Rule::Redefined { places, name, .. }, Ty::Struct(_)) if place.is_in(places) => Ty::Struct((*name).to_owned()),
        (Rule::Numbers(Scalar::Seconds, places), Ty::Scalar(Scalar::Float)) if place.is_in(places) => {
            Ty::Scalar(Scalar::Seconds)
        }
        (Rule::Numbers(scalar, places), Ty::Scalar(Scalar::Int)) if place.is_in(places) => Ty::Scalar(*scalar),
        (Rule::PlainText(places), Ty::Scalar(Scalar::Text)) if place.is_in(places) => Ty::Scalar(Scalar::Text),
        (Rule::Tags(groups), Ty::Scalar(Scalar::Text)) => Ty::Tag(place.group(groups)?),
        (Rule::Tags(groups), Ty::Entity(_)) => Ty::Entity(place.group(groups)?),
        (Rule::Enums(groups), Ty::Scalar(Scalar::Text)) => Ty::Enum(place.group(groups)?),
        _ => return None,
    };
    let mut ty = ty.clone();
    *ty.leaf_mut() = leaf;
    Some(ty)
}
