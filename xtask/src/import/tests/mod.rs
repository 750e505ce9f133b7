//! Imports into declarations that are held in memory.

mod additions;
mod by_hand;
#[rustfmt::skip]
#[allow(dead_code, missing_docs)]
mod greenhouse;
mod project;
mod unresolved;

use std::path::Path;

use serde_json::Value;

use super::{Outcome, import};
use crate::conform::check::check;
use crate::schema::Schema;
use crate::schema::sample::schema;
use crate::served::Served;
use crate::source::{CATALOG, Source, Texts};
use crate::table::PAGE;

const SHOP: &str = "facades/src/client/shop.rs";

/// A project, and the releases that have been imported into it.
struct Project {
    texts: Texts,
    served: Served,
    decisions: String,
    unresolved: Vec<String>,
}

impl Project {
    /// One facade, `Shop`, whose versions and types are given. Juju 2.9.43 is known to serve version 1.
    fn shop(body: &str) -> Self {
        let catalog = "catalog! {\n    client {\n        Shop,\n    }\n    agent {\n    }\n}\n";
        let texts = [(CATALOG.into(), catalog.to_owned()), (SHOP.into(), Self::file(body))].into();
        let mut served = Served::default();
        served.add(&[schema("2.9.43", &[crate::schema::sample::facade("Shop", 1, &[], &[])])]);
        Self { texts, served, decisions: String::new(), unresolved: Vec::new() }
    }

    fn file(body: &str) -> String {
        format!("facade! {{\n    pub Shop: model;\n{body}}}\n")
    }

    /// Imports, and checks what holds for every import.
    #[track_caller]
    fn import(self, release: &str, facades: &[Value]) -> Self {
        let project = self.import_all(&[schema(release, facades)]);
        assert!(release.is_empty() || project.unresolved.is_empty(), "{:#?}", project.unresolved);
        project
    }

    /// Imports schemas, the newest first, which may leave something unresolved.
    #[track_caller]
    fn import_all(mut self, schemas: &[Schema]) -> Self {
        let before = Source::parse(&self.texts).unwrap().api;
        let Outcome { changed, decisions, unresolved } = import(&self.texts, &self.served, schemas).unwrap();
        self.texts.extend(changed);
        self.served.add(schemas);
        self.unresolved = unresolved;
        self.decisions = decisions.into_iter().collect::<Vec<_>>().join("\n");

        let again = import(&self.texts, &self.served, schemas).unwrap().changed;
        assert_eq!(again, Texts::new(), "a second run changes nothing");
        self.texts.remove(Path::new(PAGE));
        let after = Source::parse(&self.texts).unwrap().api;
        for (name, fields) in &before.structs {
            let kept = fields
                .iter()
                .zip(&after.structs[name])
                .filter(|(old, new)| (&old.name, &old.ty) == (&new.name, &new.ty));
            assert_eq!(kept.count(), fields.len(), "{name} keeps its fields");
        }
        for (name, old) in before.facades.iter().flat_map(|(name, it)| it.methods.iter().map(move |old| (name, old))) {
            let new = after.facades[name].methods.iter().find(|new| new.name == old.name).unwrap();
            assert!(new.form == old.form && new.versions.is_superset(&old.versions), "{} is kept", old.name);
        }
        let conforms = check(&after, &Served::default(), schemas).mismatches.is_empty();
        assert!(conforms || !self.unresolved.is_empty(), "whatever does not conform is listed");
        self
    }

    /// Why an import fails.
    #[track_caller]
    fn refusal(&self, release: &str, facades: &[Value]) -> String {
        format!("{:#}", import(&self.texts, &self.served, &[schema(release, facades)]).unwrap_err())
    }

    #[track_caller]
    fn assert_shop(&self, body: &str) {
        let (found, expected) = (&self.texts[Path::new(SHOP)], Self::file(body));
        assert!(*found == expected, "expected\n{expected}\nbut found\n{found}");
    }

    #[track_caller]
    fn assert_asks(&self, decision: &str) {
        assert!(self.decisions.contains(decision), "{}", self.decisions);
    }
}
