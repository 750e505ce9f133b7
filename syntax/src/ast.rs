//! A declaration as it was written.

use syn::token::Brace;
use syn::{Ident, LitStr, Path, Type, Visibility};

use super::RustAttributes;
use super::naming::{kebab_case, pascal_case, unraw};

/// The whole of one `facade!` invocation.
#[derive(Default)]
pub struct Declaration {
    pub header: Option<Header>,
    pub versions: Vec<Version>,
    pub structs: Vec<Struct>,
    pub enums: Vec<Enum>,
}

/// `pub Cloud: controller;` or `pub NewCloud extends Cloud;`
pub struct Header {
    pub attributes: RustAttributes,
    pub wire: Option<LitStr>,
    pub visibility: Visibility,
    pub watcher: Option<WatcherOptions>,
    pub name: Ident,
    pub origin: Origin,
}

pub enum Origin {
    /// A facade of its own, served on this kind of connection.
    New(Scope),
    /// More methods or versions for the facade with this path.
    Extends(Path),
}

pub struct WatcherOptions {
    pub id_key: String,
    pub first_event_at_start: bool,
}

/// The kind of connection that serves a facade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Controller,
    Model,
    Any,
}

/// `v3: v2 { .. }`
pub struct Version {
    pub label: Label,
    pub base: Option<Label>,
    /// Whether it is written `v3: empty`.
    pub starts_empty: bool,
    pub brace: Brace,
    pub steps: Vec<Step>,
}

/// `v3`
pub struct Label {
    pub token: Ident,
    pub number: u32,
}

/// One statement in a version.
pub enum Step {
    Add(Box<Method>),
    Remove(Vec<Ident>),
    Restore(Vec<Ident>),
    Change { method: Ident, fields: Vec<FieldChange> },
}

/// `+ cloud.region since "3.1.2"`
pub struct FieldChange {
    pub sign: Sign,
    pub path: Vec<Ident>,
    pub releases: Releases,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Gained,
    Lost,
    /// No sign: the field stays, on some releases only.
    Bounded,
}

/// Bounds on the server's release.
#[derive(Clone, Default)]
pub struct Releases {
    pub since: Option<LitStr>,
    pub until: Option<LitStr>,
}

pub struct Method {
    pub attributes: RustAttributes,
    pub wire: Option<LitStr>,
    pub error_key: Option<LitStr>,
    /// A variant of the runtime's `ErrorForm`.
    pub error_form: &'static str,
    pub pairs: Option<Ident>,
    pub unpaired: Option<Ident>,
    pub no_deadline: bool,
    pub releases: Releases,
    pub read: Option<Ident>,
    pub bulk: Option<Ident>,
    pub watch: Option<Ident>,
    pub visibility: Visibility,
    pub name: Ident,
    pub params: Params,
    pub output: Output,
}

pub enum Params {
    /// `()`
    None,
    /// `(Args)`
    Whole(Type),
    /// `(tag: UserTag)`
    Keyed(Key, Type),
    /// `(entities: [Entity])`
    List(Key, Type),
}

pub enum Output {
    One(Item),
    /// `-> [item]`, or `-> key: [item]`
    List {
        key: Option<Key>,
        bracket: syn::token::Bracket,
        item: Item,
    },
}

/// A reply, or one item of a bulk reply.
pub enum Item {
    /// Nothing, or `()`
    Nothing,
    /// `T`
    Whole(Type),
    /// `Result<T>`
    BesideError(Type),
    /// `key: T`
    Keyed(Key, Type),
}

/// A JSON key, written as a Rust name or as a string.
pub enum Key {
    Name(Ident),
    Literal(LitStr),
}

pub struct Struct {
    pub attributes: RustAttributes,
    pub visibility: Visibility,
    pub name: Ident,
    pub brace: Brace,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub attributes: RustAttributes,
    pub wire: Option<LitStr>,
    pub also: Option<LitStr>,
    /// Whether a request holds it even when it is empty.
    pub always: bool,
    pub encoding: Encoding,
    pub visibility: Visibility,
    pub name: Ident,
    pub ty: Type,
}

/// How a field's value gets to and from the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Under its key, by its type's `Wire` impl.
    Wire,
    /// Under its key, by its type's serde impls.
    Serde { is_secret: bool },
    /// Its keys stand among those of the outer struct.
    Flatten,
}

pub struct Enum {
    pub attributes: RustAttributes,
    pub visibility: Visibility,
    pub name: Ident,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub attributes: RustAttributes,
    pub wire: Option<LitStr>,
    pub name: Ident,
}

impl Header {
    /// Returns the facade that this one extends.
    pub fn extended(&self) -> Option<&Path> {
        match &self.origin {
            Origin::New(_) => None,
            Origin::Extends(path) => Some(path),
        }
    }

    pub fn wire_name(&self) -> String {
        self.wire.as_ref().map_or_else(|| self.name.to_string(), LitStr::value)
    }
}

impl Method {
    pub fn wire_name(&self) -> String {
        self.wire.as_ref().map_or_else(|| pascal_case(&unraw(&self.name)), LitStr::value)
    }
}

impl Key {
    pub fn wire_name(&self) -> String {
        match self {
            Self::Name(name) => kebab_case(&unraw(name)),
            Self::Literal(string) => string.value(),
        }
    }
}

impl Field {
    pub fn wire_name(&self) -> String {
        self.wire.as_ref().map_or_else(|| kebab_case(&unraw(&self.name)), LitStr::value)
    }
}

impl Variant {
    pub fn wire_name(&self) -> String {
        self.wire.as_ref().map_or_else(|| kebab_case(&unraw(&self.name)), LitStr::value)
    }
}
