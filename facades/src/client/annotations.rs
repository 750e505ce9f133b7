use crate::prelude::*;

facade! {
    /// Notes that clients attach to a model and the things in it.
    pub Annotations: model;

    v2 {
        /// The annotations on each entity. Needs `read` on the model.
        #[error_form = wrapped]
        read bulk fn get(entities: [Entity]) -> [AnnotationsGetResult];
        /// Adds or replaces annotations. An empty value deletes its key. Needs `write` on the model.
        ///
        /// The reply lists only the entities that failed.
        #[unpaired]
        bulk fn set(annotations: [EntityAnnotations]) -> [()];
    }

    /// The annotations on one entity.
    struct AnnotationsGetResult { entity: Tag, annotations: Map<Text> }
    /// Annotations to put on one entity.
    struct EntityAnnotations {
        entity: Tag,
        /// An empty value deletes its key.
        annotations: Map<Text>,
    }
}
