use crate::prelude::*;

facade! {
    /// Network spaces, which group subnets for endpoints to bind to.
    pub Spaces: model;

    v2 {
        /// Creates spaces from subnets.
        bulk fn create_spaces(spaces: [CreateSpaceParams]) -> [()];
        /// Every space with its subnets.
        read bulk fn list_spaces() -> [Space];
        /// Moves subnets to another space.
        bulk fn move_subnets(args: [MoveSubnetsParam]) -> [MoveSubnetsResult];
        /// Removes spaces. One that is in use is an error unless forced. With `dry_run`, the result says what uses it.
        bulk fn remove_space(space_param: [RemoveSpaceParam]) -> [RemoveSpaceResult];
        /// Renames spaces.
        bulk fn rename_space(changes: [RenameSpaceParams]) -> [()];
    }
    v3: v2 {
        /// Reads the spaces and subnets from the cloud again.
        fn reload_spaces();
    }
    v4: v3 {}
    v5: v4 { change create_spaces { - subnet_tags } }
    v6: v5 {
        /// Each space with the applications and the number of machines in it.
        read bulk fn show_space(entities: [Entity<SpaceTag>]) -> [ShowSpaceResult];
        change create_spaces { + cidrs }
    }

    /// A new space and its subnets.
    struct CreateSpaceParams {
        cidrs: Vec<Text>, space_tag: SpaceTag, public: bool, provider_id: Option<Text>, subnet_tags: Vec<SubnetTag>,
    }
    /// A space and its subnets.
    struct Space { id: Text, name: Text, subnets: Vec<Subnet>, error: Option<ServerError> }
    /// Subnets, and the space to move them to.
    struct MoveSubnetsParam { subnets: Vec<SubnetTag>, space_tag: SpaceTag, force: bool }
    /// The subnets that were moved.
    struct MoveSubnetsResult { new_space: SpaceTag, moved_subnets: Vec<MovedSubnet> }
    /// A subnet, and the space that it left.
    struct MovedSubnet { subnet: SubnetTag, old_space: SpaceTag, cidr: Text }
    /// A space to remove.
    struct RemoveSpaceParam { space: Entity<SpaceTag>, dry_run: Option<bool>, force: Option<bool> }
    /// What still uses a space.
    struct RemoveSpaceResult { bindings: Vec<Entity>, constraints: Vec<Entity>, controller_settings: Vec<Text> }
    /// A space's old and new names.
    struct RenameSpaceParams { from_space_tag: SpaceTag, to_space_tag: SpaceTag }
    /// A space and what is in it.
    struct ShowSpaceResult { space: Space, applications: Vec<Text>, machine_count: i64 }
}
