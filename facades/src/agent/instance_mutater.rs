use crate::prelude::*;

facade! {
    /// Applying charms' LXD profiles to machines.
    pub InstanceMutater: model;

    v1 {
        read fn charm_profiling_info(tag: Tag) -> Result<CharmProfilingInfoResult>;
        read fn container_type(tag: Tag) -> container_type: Text;
        read bulk fn life(entities: [Entity]) -> [life: Life];
        bulk fn set_charm_profiles(args: [SetProfileArg]) -> [()];
        bulk fn set_modification_status(entities: [EntityStatusArgs]) -> [()];
        watch fn watch_containers(tag: Tag) -> StringsWatcher;
        #[wire = "WatchLXDProfileVerificationNeeded"]
        bulk watch fn watch_lxd_profile_verification_needed(entities: [Entity]) -> [NotifyWatcher];
        watch fn watch_machines() -> StringsWatcher;
    }
    v2: v1 {}
    v3: v2 {
        watch fn watch_model_machines() -> StringsWatcher;
    }
    v4: v3 {}

    struct CharmProfilingInfoResult {
        instance_id: Text, model_name: Text, model_uuid: Text, profile_changes: Vec<ProfileInfoResult>,
        current_profiles: Vec<Text>,
    }
    struct ProfileInfoResult {
        application_name: Text, error: Option<ServerError>, profile: Option<CharmLxdProfile>, revision: i64,
    }
}
