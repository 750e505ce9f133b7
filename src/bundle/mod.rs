//! Bundles: read one, see what it would change in a model, and apply that.
//!
//! A [`Bundle`] is Juju's description of applications, machines and relations. [`Model::plan`](crate::Model::plan)
//! compares it with a model and changes nothing. The [`Plan`] prints as a diff, and [`Plan::apply`] carries it out,
//! with independent steps at the same time. A second plan is then empty.
//!
//! ```no_run
//! use juju_api::bundle::Bundle;
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let bundle = Bundle::read("bundle.yaml")?.overlay("production.yaml")?;
//! let plan = model.plan(&bundle).await?;
//! println!("{plan}");
//! plan.apply().await?;
//! assert!(model.plan(&bundle).await?.is_empty());
//! # Ok(()) }
//! ```

mod apply;
mod charmhub;
mod charms;
mod deploy;
mod diff;
mod display;
mod fault;
mod format;
mod mapping;
mod options;
mod outline;
mod plan;
mod resources;
mod scalar;
mod spec;
mod state;
mod step;

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

pub use self::apply::{ApplyProgress, Stage};
pub use self::charmhub::FetchBundle;
pub use self::fault::{BundleError, Fault};
use self::format::{Input, Merged};
pub use self::options::PlanOptions;
pub use self::plan::Plan;
use self::spec::Spec;
pub use self::step::{CharmVersion, OptionChange, Step};
use crate::{Error, Result};

/// A bundle, with its overlays merged in. Clones are cheap.
///
/// It has passed every check that needs no controller. Each way of making one fails with
/// [`InvalidInput`](crate::ErrorKind::InvalidInput) otherwise, and a [`BundleError`] that lists all the faults.
///
/// ```
/// let bundle: juju_api::bundle::Bundle = "
/// applications:
///   db: {charm: postgresql, channel: 14/stable, num_units: 3}
///   pool: {charm: pgbouncer, num_units: 1}
/// relations:
/// - [pool, db]
/// ".parse()?;
/// let bundle = bundle.overlay_text("applications: {pool: null}")?;
/// assert!(bundle.applications().eq(["db"]));
/// # Ok::<(), juju_api::Error>(())
/// ```
#[derive(Clone)]
pub struct Bundle {
    merged: Arc<Merged>,
}

impl Bundle {
    /// Reads a YAML file, or the `bundle.yaml` in a directory or a packed bundle.
    ///
    /// Documents after the first are overlays. Paths are relative to the file.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or the bundle has faults.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// let bundle = juju_api::bundle::Bundle::read("bundle.yaml")?;
    /// # Ok::<(), juju_api::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_with_overlays(path, None::<&Path>)
    }

    /// Reads a bundle and its overlays, and checks only the result. Use it for a bundle that is incomplete without them.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or the result has faults.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// let bundle = juju_api::bundle::Bundle::read_with_overlays("bundle.yaml", ["tls.yaml", "offers.yaml"])?;
    /// # Ok::<(), juju_api::Error>(())
    /// ```
    pub fn read_with_overlays(
        path: impl AsRef<Path>,
        overlays: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        Self::new(Input::file(path.as_ref()), files(overlays))
    }

    /// Merges in the overlay in a file, as `juju deploy --overlay` does.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or the result has faults.
    pub fn overlay(self, path: impl AsRef<Path>) -> Result<Self> {
        self.overlays([path])
    }

    /// Merges in several overlays in order, and checks only the result.
    ///
    /// # Errors
    ///
    /// Fails if a file cannot be read or the result has faults.
    pub fn overlays(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        self.merge(files(paths))
    }

    /// Merges in an overlay that is given as YAML. Its paths are relative to the current directory.
    ///
    /// # Errors
    ///
    /// Fails if the result has faults.
    pub fn overlay_text(self, yaml: &str) -> Result<Self> {
        self.merge(vec![Input::text("<overlay>", yaml)])
    }

    /// Returns the names of its applications, sorted.
    pub fn applications(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spec().applications.keys().map(String::as_str)
    }

    /// Returns what it says that has no effect, such as a key that Juju does not know.
    pub fn warnings(&self) -> &[Fault] {
        &self.merged.warnings
    }

    /// Returns YAML that needs no overlay or included file, and whose paths are absolute.
    ///
    /// It holds the options' values, and so any passwords among them.
    pub fn to_yaml(&self) -> String {
        self.merged.to_yaml()
    }

    fn new(source: Input, overlays: Vec<Input>) -> Result<Self> {
        Ok(Self { merged: Merged::new(None, source, overlays)?.into() })
    }

    fn merge(self, mut overlays: Vec<Input>) -> Result<Self> {
        if overlays.is_empty() {
            return Ok(self);
        }
        let first = overlays.remove(0);
        Ok(Self { merged: Merged::new(Some(&self.merged), first, overlays)?.into() })
    }

    fn spec(&self) -> &Spec {
        &self.merged.spec
    }
}

fn files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<Input> {
    paths.into_iter().map(|path| Input::file(path.as_ref())).collect()
}

/// Reads YAML. Its paths are relative to the current directory, so it can name any file that the program can read.
impl FromStr for Bundle {
    type Err = Error;

    fn from_str(yaml: &str) -> Result<Self> {
        Self::new(Input::text("<bundle>", yaml), Vec::new())
    }
}

/// Leaves out the options, which often hold passwords.
impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bundle").field("applications", &self.spec().applications.keys()).finish_non_exhaustive()
    }
}
