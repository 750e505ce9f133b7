use crate::prelude::*;

facade! {
    /// Electing the controller node that runs a model's workers.
    pub Singular: model;

    v2 {
        bulk fn claim(claims: [SingularClaim]) -> [()];
        #[no_deadline]
        read bulk fn wait(entities: [Entity]) -> [()];
    }

    struct SingularClaim { entity_tag: Tag, claimant_tag: Tag, duration: Duration }
}
