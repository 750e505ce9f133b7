use crate::prelude::*;

facade! {
    /// Applying charms' LXD profiles to machines.
    pub InstanceMutater: model;

    v1 {
        /// The LXD profiles that a machine has, and those that its units' charms ask for.
        read fn charm_profiling_info(tag: Tag) -> Result<CharmProfilingInfoResult>;
        /// Which kind of container a machine is, such as `lxd`.
        read fn container_type(tag: Tag) -> container_type: Text;
        /// Whether each entity is alive, dying or dead.
        read bulk fn life(entities: [Entity]) -> [life: Life];
        /// Records the names of the LXD profiles that each machine now has.
        bulk fn set_charm_profiles(args: [SetProfileArg]) -> [()];
        /// Reports how a change to each running instance, such as a new LXD profile, is going.
        bulk fn set_modification_status(entities: [EntityStatusArgs]) -> [()];
        /// Follows the ids of the containers on a machine.
        watch fn watch_containers(tag: Tag) -> StringsWatcher;
        /// Signals when each machine's LXD profiles may no longer match its charms.
        #[wire = "WatchLXDProfileVerificationNeeded"]
        bulk watch fn watch_lxd_profile_verification_needed(entities: [Entity]) -> [NotifyWatcher];
        /// Follows the ids of the model's machines.
        watch fn watch_machines() -> StringsWatcher;
    }
    v2: v1 {}
    v3: v2 {
        /// Follows the ids of machines, but not containers, as they come, die and go.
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
