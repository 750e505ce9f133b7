//! Suspends and resumes relations with other models.

use super::Model;
use crate::Result;
use crate::types::RelationSuspendedArg;

impl Model {
    /// Suspends a relation to one of this model's offers, and gives the consumer the message as the reason.
    ///
    /// The id is the relation's in this model's [status](Self::status).
    ///
    /// # Errors
    ///
    /// An unknown id is [not found](crate::Error::is_not_found). A relation within the model is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.suspend_relation(7, "the bill is unpaid").await?;
    /// # Ok(()) }
    /// ```
    pub async fn suspend_relation(&self, id: i64, message: impl AsRef<str>) -> Result<()> {
        let args = RelationSuspendedArg::default().with_relation_id(id).with_message(message.as_ref());
        self.record_other_change();
        self.connection.application()?.set_relations_suspended([args.with_suspended(true)]).one().await
    }

    /// Resumes a relation. One that is not suspended is left as it is.
    ///
    /// # Errors
    ///
    /// An unknown id is [not found](crate::Error::is_not_found). If the consumer may no longer consume the offer, this
    /// is [unauthorized](crate::Error::is_unauthorized).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.resume_relation(7).await?;
    /// # Ok(()) }
    /// ```
    pub async fn resume_relation(&self, id: i64) -> Result<()> {
        let args = RelationSuspendedArg::default().with_relation_id(id);
        self.record_other_change();
        self.connection.application()?.set_relations_suspended([args]).one().await
    }
}
