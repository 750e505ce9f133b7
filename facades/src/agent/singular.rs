use crate::prelude::*;

facade! {
    /// Electing the controller node that runs a model's workers.
    pub Singular: model;

    v2 {
        /// Takes, for a time, the lease that lets only one node run a model's or the controller's workers.
        bulk fn claim(claims: [SingularClaim]) -> [()];
        /// Returns once nobody holds each entity's lease.
        #[no_deadline]
        read bulk fn wait(entities: [Entity]) -> [()];
    }

    struct SingularClaim { entity_tag: Tag, claimant_tag: Tag, duration: Duration }
}
