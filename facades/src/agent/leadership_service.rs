use crate::prelude::*;

facade! {
    /// Claiming an application's leadership.
    pub LeadershipService: model;

    v2 {
        /// Returns once the named application has no leader.
        #[no_deadline]
        read fn block_until_leadership_released("Name": Text);
        /// Makes each unit its application's leader for a time, unless another unit already is.
        bulk fn claim_leadership(params: [ClaimLeadershipParams]) -> [()];
    }

    struct ClaimLeadershipParams { application_tag: ApplicationTag, unit_tag: UnitTag, duration: Seconds }
}
