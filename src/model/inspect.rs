//! Describes an application.

use super::Application;
use crate::Result;
use crate::types::{ActionSpec, ApplicationInfo, Map};

impl Application {
    /// Returns its charm, base, constraints, bindings and exposure.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// for (endpoint, space) in application.info().await?.endpoint_bindings {
    ///     println!("{endpoint:?} is in {space}");
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn info(&self) -> Result<ApplicationInfo> {
        self.model().connection.application()?.applications_info([self.tag()]).one().await
    }

    /// Returns the actions of its charm by name, each with the JSON Schema of its parameters.
    ///
    /// # Errors
    ///
    /// An application that does not exist is [not found](crate::Error::is_not_found). Juju asks for `write` access to
    /// the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// for (name, action) in application.actions().await? {
    ///     println!("{name}: {}", action.description);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn actions(&self) -> Result<Map<ActionSpec>> {
        Ok(self.model().connection.action()?.applications_charms_actions([self.tag()]).one().await?.actions)
    }
}
