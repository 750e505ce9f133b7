//! Wire shapes: the common ground on which schemas, source files and compiled declarations are compared.

pub mod api;
pub mod compare;
pub mod form;
pub mod names;
pub mod request;

use std::collections::BTreeMap;
use std::fmt;

use syn::{GenericArgument, PathArguments};

/// The fields of each named struct.
pub type Structs = BTreeMap<String, Vec<Field>>;

/// What a value looks like on the wire. It prints as the Rust type that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Scalar(Scalar),
    /// With its kind, such as `Unit`; the empty kind is any tag.
    Tag(String),
    /// `{"tag": ..}`, with the tag's kind.
    Entity(String),
    Enum(String),
    List(Box<Ty>),
    /// With the kind of its keys, if they are tags.
    Map(Box<Ty>, Option<String>),
    Secret(Box<Ty>),
    /// In a schema: a Go pointer, for which absent differs from zero.
    Optional(Box<Ty>),
    Struct(String),
    /// An object that a method's line spells out: these fields, beside those of the named struct.
    Unwrapped(Vec<Field>, Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int,
    Unsigned,
    Float,
    Text,
    Timestamp,
    Any,
    Bytes,
    Duration,
    Seconds,
    Version,
    BinaryVersion,
    Macaroon,
    Error,
    Delta,
}

pub const SCALARS: [(Scalar, &str); 15] = [
    (Scalar::Bool, "bool"),
    (Scalar::Int, "i64"),
    (Scalar::Unsigned, "u64"),
    (Scalar::Float, "f64"),
    (Scalar::Text, "Text"),
    (Scalar::Timestamp, "Timestamp"),
    (Scalar::Any, "Value"),
    (Scalar::Bytes, "Bytes"),
    (Scalar::Duration, "Duration"),
    (Scalar::Seconds, "Seconds"),
    (Scalar::Version, "Version"),
    (Scalar::BinaryVersion, "BinaryVersion"),
    (Scalar::Macaroon, "Macaroon"),
    (Scalar::Error, "ServerError"),
    (Scalar::Delta, "Delta"),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub key: String,
    /// A second spelling of the key.
    pub also: Option<String>,
    /// The Rust name, without any `r#`.
    pub name: String,
    pub ty: Ty,
    /// Whether Go leaves it out when it is empty. Only a schema knows.
    pub omitted: bool,
}

impl Field {
    pub fn new(key: &str, ty: Ty) -> Self {
        Self { key: key.to_owned(), also: None, name: names::snake(key), ty, omitted: false }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.key.as_str()).chain(self.also.as_deref())
    }

    pub fn is_error(&self) -> bool {
        *self.ty.bare() == Ty::Scalar(Scalar::Error)
    }
}

impl Ty {
    /// An object with no keys, which is also what Juju makes of absent parameters.
    pub const EMPTY: Self = Self::Unwrapped(Vec::new(), None);

    /// The type without `Option` or `Secret`, which do not show on the wire.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Optional(inner) | Self::Secret(inner) => inner.bare(),
            other => other,
        }
    }

    /// What is inside all lists, maps and wrappers.
    pub fn leaf(&self) -> &Self {
        match self.bare() {
            Self::List(inner) | Self::Map(inner, _) => inner.leaf(),
            other => other,
        }
    }

    pub fn leaf_mut(&mut self) -> &mut Self {
        match self {
            Self::List(inner) | Self::Map(inner, _) | Self::Optional(inner) | Self::Secret(inner) => inner.leaf_mut(),
            other => other,
        }
    }

    /// The name of the struct at the leaf.
    pub fn struct_name(&self) -> Option<&str> {
        match self.leaf() {
            Self::Struct(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_secret(&self) -> bool {
        match self {
            Self::Secret(_) => true,
            Self::Optional(inner) => inner.is_secret(),
            _ => false,
        }
    }

    /// Reads a Rust type. Every name that is not built in is taken for a struct.
    pub fn from_rust(ty: &syn::Type) -> Self {
        let last = match ty {
            syn::Type::Path(path) => path.path.segments.last(),
            _ => None,
        };
        let Some(last) = last else { return Self::EMPTY };
        let mut arguments = Vec::new();
        if let PathArguments::AngleBracketed(list) = &last.arguments {
            for argument in &list.args {
                if let GenericArgument::Type(ty) = argument {
                    arguments.push(Self::from_rust(ty));
                }
            }
        }
        let name = last.ident.to_string();
        let boxed = |ty: &Self| Box::new(ty.clone());
        match (name.as_str(), arguments.as_slice()) {
            ("Vec", [item]) => Self::List(boxed(item)),
            ("Map", [value, Self::Tag(kind)]) => Self::Map(boxed(value), Some(kind.clone())),
            ("Map", [value, ..]) => Self::Map(boxed(value), None),
            ("ConfigMap", []) => Self::Map(Box::new(Self::named("Value")), None),
            ("HashMap" | "BTreeMap", [_, value, ..]) => Self::Map(boxed(value), None),
            ("Option", [inner]) => Self::Optional(boxed(inner)),
            ("Secret", [inner]) => Self::Secret(boxed(inner)),
            ("Box", [inner]) => inner.clone(),
            ("Entity", [Self::Tag(kind)]) => Self::Entity(kind.clone()),
            _ => Self::named(&name),
        }
    }

    /// The type that a Rust name without arguments stands for.
    pub fn named(name: &str) -> Self {
        if let Some((scalar, _)) = SCALARS.iter().find(|(_, rust)| *rust == name) {
            return Self::Scalar(*scalar);
        }
        match (name, name.strip_suffix("Tag")) {
            ("String", _) => Self::Scalar(Scalar::Text),
            ("i8" | "i16" | "i32" | "isize", _) => Self::Scalar(Scalar::Int),
            ("u8" | "u16" | "u32" | "usize", _) => Self::Scalar(Scalar::Unsigned),
            ("Entity", _) => Self::Entity(String::new()),
            (_, Some(kind)) => Self::Tag(kind.to_owned()),
            _ => Self::Struct(name.to_owned()),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => {
                f.write_str(SCALARS.iter().find(|(other, _)| other == scalar).map_or("", |(_, name)| name))
            }
            Self::Tag(kind) => write!(f, "{kind}Tag"),
            Self::Entity(kind) if kind.is_empty() => f.write_str("Entity"),
            Self::Entity(kind) => write!(f, "Entity<{kind}Tag>"),
            Self::Enum(name) | Self::Struct(name) | Self::Unwrapped(_, Some(name)) => f.write_str(name),
            Self::List(item) => write!(f, "Vec<{item}>"),
            Self::Map(value, None) => write!(f, "Map<{value}>"),
            Self::Map(value, Some(kind)) => write!(f, "Map<{value}, {kind}Tag>"),
            Self::Secret(inner) => write!(f, "Secret<{inner}>"),
            Self::Optional(inner) => write!(f, "Option<{inner}>"),
            Self::Unwrapped(fields, None) => {
                let keys: Vec<_> = fields.iter().map(|field| field.key.as_str()).collect();
                write!(f, "{{{}}}", keys.join(", "))
            }
        }
    }
}

/// The names of the structs that a type holds, however deep.
pub fn reachable<'a>(ty: &'a Ty, structs: &'a Structs) -> Vec<&'a str> {
    let mut found: Vec<&str> = ty.struct_name().into_iter().collect();
    let mut next = 0;
    while let Some(name) = found.get(next).copied() {
        let fields = structs.get(name).into_iter().flatten();
        for inner in fields.filter_map(|field| field.ty.struct_name()) {
            if !found.contains(&inner) {
                found.push(inner);
            }
        }
        next += 1;
    }
    found
}
