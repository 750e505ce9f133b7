//! Free-form notes on a model and on what it holds.

use super::{Application, Machine, Model, Unit};
use crate::Result;
use crate::error::invalid;
use crate::tags::Tag;
use crate::types::{EntityAnnotations, Map, Text};

macro_rules! annotated {
    ($($handle:ident, |$this:ident| ($model:expr, $tag:expr);)*) => {$(
        /// Annotations.
        impl $handle {
            /// The notes that have been put on it.
            pub async fn annotations(&self) -> Result<Map<Text>> {
                let $this = self;
                get($model, $tag.into()).await
            }

            /// Sets these notes and keeps the others. An empty value removes its key.
            pub async fn set_annotations(
                &self,
                notes: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>,
            ) -> Result<()> {
                let ($this, notes) = (self, checked(notes.into_iter().collect())?);
                set($model, $tag.into(), notes).await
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

fn checked(notes: Map<Text>) -> Result<Map<Text>> {
    if let Some(key) = notes.keys().find(|key| key.is_empty() || key.contains('.')) {
        return Err(invalid(format!("invalid annotation key {key:?}: it may not be empty or hold a dot")));
    }
    Ok(notes)
}

async fn get(model: &Model, entity: Tag) -> Result<Map<Text>> {
    Ok(model.connection().annotations()?.get([entity]).one().await?.annotations)
}

async fn set(model: &Model, entity: Tag, notes: Map<Text>) -> Result<()> {
    let change = EntityAnnotations::default().with_entity(entity).with_annotations(notes);
    // Juju lists only the failures.
    model.connection().annotations()?.set([change]).await?.into_iter().collect()
}
