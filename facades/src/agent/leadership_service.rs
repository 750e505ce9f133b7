use crate::prelude::*;

facade! {
    /// Claiming an application's leadership.
    pub LeadershipService: model;

    v2 {
        #[no_deadline]
        read fn block_until_leadership_released("Name": Text);
        bulk fn claim_leadership(params: [ClaimLeadershipParams]) -> [()];
    }

    struct ClaimLeadershipParams { application_tag: ApplicationTag, unit_tag: UnitTag, duration: Seconds }
}
