use crate::prelude::*;

facade! {
    /// Network spaces, which group subnets for endpoints to bind to.
    pub Spaces: model;

    v2 {
        /// Creates spaces from subnets. Needs `admin` on the model.
        bulk fn create_spaces(spaces: [CreateSpaceParams]) -> [()];
        /// Every space with its subnets. Needs `read` on the model.
        read bulk fn list_spaces() -> [Space];
        /// Moves subnets to another space. Needs `admin` on the model.
        bulk fn move_subnets(args: [MoveSubnetsParam]) -> [MoveSubnetsResult];
        /// Removes spaces. One that is in use is an error unless forced. With `dry_run`, the result says what uses it.
        /// Needs `admin` on the model.
        bulk fn remove_space(space_param: [RemoveSpaceParam]) -> [RemoveSpaceResult];
        /// Renames spaces. Needs `admin` on the model.
        bulk fn rename_space(changes: [RenameSpaceParams]) -> [()];
    }
    v3: v2 {
        /// Reads the spaces and subnets from the cloud again. Needs `write` on the model, or on Juju 4 `admin`.
        fn reload_spaces();
    }
    v4: v3 {}
    v5: v4 { change create_spaces { - subnet_tags, + cidrs } }
    v6: v5 {
        /// Each space with the applications and the number of machines in it. Needs `read` on the model.
        read bulk fn show_space(entities: [Entity<SpaceTag>]) -> [ShowSpaceResult];
    }

    /// A new space and its subnets.
    struct CreateSpaceParams {
        /// The subnets, from version 5 on.
        cidrs: Vec<Text>,
        space_tag: SpaceTag,
        /// Whether the space is meant to be reachable from outside the cloud.
        public: bool,
        /// The cloud's own id for it.
        provider_id: Option<Text>,
        /// The subnets, before version 5.
        subnet_tags: Vec<SubnetTag>,
    }
    /// A space and its subnets.
    struct Space { id: Text, name: Text, subnets: Vec<Subnet>, error: Option<ServerError> }
    /// Subnets, and the space to move them to.
    struct MoveSubnetsParam {
        subnets: Vec<SubnetTag>, space_tag: SpaceTag,
        /// Moves them even if that breaks constraints or bindings.
        force: bool,
    }
    /// The subnets that were moved.
    struct MoveSubnetsResult { new_space: SpaceTag, moved_subnets: Vec<MovedSubnet> }
    /// A subnet, and the space that it left.
    struct MovedSubnet {
        subnet: SubnetTag, old_space: SpaceTag,
        /// The subnet, such as `192.0.2.0/24`.
        cidr: Text,
    }
    /// A space to remove.
    struct RemoveSpaceParam {
        space: Entity<SpaceTag>,
        /// Only says what uses the space.
        dry_run: Option<bool>,
        /// Removes it even if it is in use.
        force: Option<bool>,
    }
    /// What still uses a space.
    struct RemoveSpaceResult {
        /// The applications that have endpoints bound to it.
        bindings: Vec<Entity>,
        /// The applications or the model whose constraints name it.
        constraints: Vec<Entity>,
        /// The keys of the controller's configuration that name it.
        controller_settings: Vec<Text>,
    }
    /// A space's old and new names.
    struct RenameSpaceParams { from_space_tag: SpaceTag, to_space_tag: SpaceTag }
    /// A space and what is in it.
    struct ShowSpaceResult { space: Space, applications: Vec<Text>, machine_count: i64 }
}
