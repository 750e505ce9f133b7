//! Free-form annotations on a model and its entities.

use super::{Application, Machine, Model, Unit};
use crate::error::{invalid, not_found};
use crate::tags::{ModelTag, Tag};
use crate::types::{EntityAnnotations, Map, Text};
use crate::{Error, ErrorKind, Result};

macro_rules! annotated {
    ($($handle:ident, |$this:ident| ($model:expr, $tag:expr);)*) => {$(
        /// Annotations.
        impl $handle {
            /// Returns its annotations.
            ///
            /// # Errors
            ///
            /// An application, unit or machine that does not exist is [not found](crate::Error::is_not_found).
            ///
            /// # Examples
            ///
            /// ```no_run
            /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
            /// let owner = application.annotations().await?.get("owner").cloned();
            /// # Ok(()) }
            /// ```
            pub async fn annotations(&self) -> Result<Map<Text>> {
                let $this = self;
                get($model, $tag.into()).await
            }

            /// Sets these annotations and keeps the others. An empty value removes its key.
            ///
            /// # Errors
            ///
            /// A key that is empty or has a dot is [`InvalidInput`](crate::ErrorKind::InvalidInput). An application,
            /// unit or machine that does not exist is [not found](crate::Error::is_not_found).
            ///
            /// # Examples
            ///
            /// ```no_run
            /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
            /// application.set_annotations([("owner", "data-team")]).await?;
            /// # Ok(()) }
            /// ```
            pub async fn set_annotations(
                &self,
                annotations: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>,
            ) -> Result<()> {
                let ($this, annotations) = (self, checked(annotations.into_iter().collect())?);
                set($model, $tag.into(), annotations).await
            }
        }
    )*};
}

annotated! {
    Model, |model| (model, model.tag());
    Application, |application| (application.model(), application.tag());
    Unit, |unit| (unit.model(), unit.tag().await?);
    Machine, |machine| (machine.model(), machine.tag());
}

fn checked(annotations: Map<Text>) -> Result<Map<Text>> {
    if let Some(key) = annotations.keys().find(|key| key.is_empty() || key.contains('.')) {
        return Err(invalid(format!("invalid annotation key {key:?}: it may not be empty or hold a dot")));
    }
    Ok(annotations)
}

async fn get(model: &Model, entity: Tag) -> Result<Map<Text>> {
    let annotations = match model.connection().annotations()?.get([&entity]).one().await {
        Ok(found) => found.annotations,
        Err(error) => return Err(explain(model, &entity, error).await),
    };
    // Juju 4 answers for a missing entity as for one with no annotations.
    if annotations.is_empty() && model.lacks(&entity).await {
        return Err(missing(&entity));
    }
    Ok(annotations)
}

async fn set(model: &Model, entity: Tag, annotations: Map<Text>) -> Result<()> {
    let change = EntityAnnotations::default().with_entity(&entity).with_annotations(annotations);
    // Juju lists only the failures.
    match model.connection().annotations()?.set([change]).await?.into_iter().find_map(Result::err) {
        Some(error) => Err(explain(model, &entity, error).await),
        None => Ok(()),
    }
}

/// Juju 2 and 3 refuse a missing entity with "permission denied".
async fn explain(model: &Model, entity: &Tag, error: Error) -> Error {
    let is_unexplained = error.kind() == ErrorKind::Refused && !error.is_not_found();
    if is_unexplained && model.lacks(entity).await { missing(entity) } else { error }
}

impl Model {
    /// Returns whether the status shows that this application, unit or machine does not exist.
    pub(super) async fn lacks(&self, entity: &Tag) -> bool {
        if entity.kind() == ModelTag::KIND {
            return false;
        }
        let id = entity.id();
        self.status_without_storage().await.is_ok_and(|status| {
            !status.applications.contains_key(&id) && status.unit(&id).is_none() && status.machine(&id).is_none()
        })
    }
}

fn missing(entity: &Tag) -> Error {
    not_found(format!("{} {:?} not found", entity.kind(), entity.id()))
}
