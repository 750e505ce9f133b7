//! Versions that a user's `extends` declaration adds to a facade.

use super::{Declared, FacadeInfo, MethodInfo};

/// A declaration that [`facade!`](crate::facade) made with `extends`.
///
/// Pass one to `Config::extend`, and every client of the extended facade negotiates its versions too.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not extend a facade",
    note = "declare it with a header such as `pub NewCloud extends Cloud;`"
)]
pub trait Extension: Declared {}

#[derive(Debug)]
pub struct ExtensionInfo {
    pub base: &'static FacadeInfo,
    pub versions: &'static [NewVersion],
}

/// A version that has the methods of another, with these differences.
#[derive(Debug)]
pub struct NewVersion {
    pub number: u32,
    pub base: u32,
    /// The Rust names of the methods that it lacks.
    pub removed: &'static [&'static str],
    /// The Rust names of methods, each with the path of a request field that it would ignore.
    pub lost_fields: &'static [(&'static str, &'static [&'static str])],
}

impl FacadeInfo {
    /// Returns whether this declaration, or one that it extends, has the version.
    pub const fn has_version(&self, version: u32) -> bool {
        let mut index = 0;
        while index < self.versions.len() {
            if self.versions[index] == version {
                return true;
            }
            index += 1;
        }
        matches!(self.extends, Some(extension) if extension.base.has_version(version))
    }

    /// Returns this declaration, then the one that it extends, and so on.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |facade| Some(facade.extends?.base))
    }

    /// Compares by value, since a constant has no single address.
    fn is_same(&self, other: &Self) -> bool {
        (self.name, self.versions, self.extends.is_some()) == (other.name, other.versions, other.extends.is_some())
    }
}

/// The extensions that a client knows of.
#[derive(Clone, Debug, Default)]
pub struct Extensions(Vec<&'static FacadeInfo>);

impl Extensions {
    /// Adds a declaration, if it is an extension, and the extensions that it builds on.
    pub fn add(&mut self, facade: &'static FacadeInfo) {
        self.0.extend(facade.lineage().filter(|facade| facade.extends.is_some()));
    }

    /// Returns the versions that are added to `facade`. A version that it has itself is left out, so that an extension
    /// gives way once the library declares the same version.
    pub(super) fn new_versions(&self, facade: &FacadeInfo) -> impl Iterator<Item = &'static NewVersion> {
        let applying = self.0.iter().filter(|extension| extension.lineage().skip(1).any(|base| base.is_same(facade)));
        let versions = applying.filter_map(|extension| extension.extends).flat_map(|extension| extension.versions);
        versions.filter(|version| !facade.versions.contains(&version.number))
    }

    /// Returns the added versions from `version` back to one of the facade's own. The macro checks that each has a
    /// lower base, so this ends.
    pub(super) fn steps_from(&self, facade: &FacadeInfo, version: u32) -> impl Iterator<Item = &'static NewVersion> {
        let find = move |number| self.new_versions(facade).find(|added| added.number == number);
        std::iter::successors(find(version), move |step| find(step.base))
    }

    /// If `version` has the method, returns the version of the method's own declaration that it behaves as.
    pub fn declared_version(&self, method: &MethodInfo, version: u32) -> Option<u32> {
        let mut declared = version;
        for step in self.steps_from(method.facade, version) {
            if step.removed.contains(&method.rust_name) {
                return None;
            }
            declared = step.base;
        }
        method.versions.contains(&declared).then_some(declared)
    }
}
