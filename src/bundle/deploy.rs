//! `Model::deploy`, which is here because what it is given may be a bundle.

use std::path::{Path, PathBuf};

use super::fault::Faults;
use super::format::BUNDLE_FILE;
use super::{Bundle, PlanOptions};
use crate::Result;
use crate::error::bad_reply;
use crate::model::{BundleDeploy, Deploy, Deployed, Model};
use crate::text_file::off_thread;

impl Model {
    /// Deploys a charm from Charmhub, a file, a directory or bytes, and returns what was chosen.
    ///
    /// It returns when the application exists, which is long before its units are ready.
    ///
    /// A bundle's file is [planned](Self::plan) and applied, and its applications after the first are in
    /// [`Deployed::others`].
    ///
    /// # Errors
    ///
    /// A malformed option, a damaged file, or a base or resource that the charm lacks is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput). An unknown charm is [not found](crate::Error::is_not_found),
    /// and a name that is taken [already exists](crate::Error::is_already_exists).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{Deploy, Model};
    /// # async fn example(model: Model) -> juju_api::Result<()> {
    /// let db = model.deploy(Deploy::new("postgresql").channel("14/stable").units(3)).await?;
    /// println!("revision {} on {}", db.revision, db.base);
    /// model.deploy("pgbouncer").await?;
    /// model.deploy(Deploy::local("shop.charm").resource_file("theme", "theme.zip")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn deploy(&self, deploy: impl Into<Deploy>) -> Result<Deployed> {
        let deploy = deploy.into();
        match deploy.path().filter(|path| is_bundle(path)).map(Path::to_owned) {
            Some(path) => self.deploy_bundle(path, deploy.for_bundle()?).await,
            None => self.deploy_charm(deploy).await,
        }
    }

    async fn deploy_bundle(
        &self,
        path: PathBuf,
        BundleDeploy { trust, force, observer }: BundleDeploy,
    ) -> Result<Deployed> {
        let bundle = off_thread(|| Bundle::read(path)).await?;
        // Nobody sees this plan, so the credential needs consent, as it does in the CLI.
        let mut faults = Faults::default();
        for (name, application) in &bundle.spec().applications {
            if let Some(place) = application.trust().filter(|_| !trust) {
                faults.add(place, format!("{name} asks for the cloud's credential; to consent, deploy with `trust`"));
            }
        }
        faults.finish()?;
        let plan = self.plan(PlanOptions { force, observer, ..PlanOptions::new(&bundle) }).await?;
        let mut applications = plan.apply().await?.into_iter();
        let mut first = applications.next().ok_or_else(|| bad_reply("the bundle has no applications"))?;
        first.others = applications.collect();
        Ok(first)
    }
}

fn is_bundle(path: &Path) -> bool {
    match path.is_dir() {
        true => path.join(BUNDLE_FILE).exists() && !path.join("metadata.yaml").exists(),
        false => path
            .extension()
            .is_some_and(|it| ["yaml", "yml", "bundle"].iter().any(|each| it.eq_ignore_ascii_case(each))),
    }
}
