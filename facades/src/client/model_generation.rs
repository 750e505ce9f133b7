use crate::prelude::*;

facade! {
    /// Branches, which try a change of configuration on some units first.
    pub ModelGeneration: model;

    v1 {
        /// Discards a branch that no unit tracks.
        fn abort_branch(branch: Text);
        /// Starts a branch.
        fn add_branch(branch: Text);
        /// What the named branches change, or all open ones if none is named.
        read fn branch_info(BranchInfoArgs) -> generations: Vec<Generation>;
        /// Applies a branch to the whole model, and gives the number of the commit.
        fn commit_branch(branch: Text) -> result: i64;
        /// Whether a branch of this name is open.
        read fn has_active_branch(branch: Text) -> result: bool;
        /// The branches that have been committed.
        read fn list_commits() -> generations: Vec<Generation>;
        /// What one commit changed.
        read fn show_commit(generation_id: i64) -> generation: Generation;
        /// Moves units, or an application's units, onto a branch.
        #[pairs = entities]
        bulk fn track_branch(BranchTrackArg) -> [()];
    }
    v2: v1 {}
    v3: v2 {}
    v4: v3 {}

    /// Which branches to describe. `detailed` names the units too.
    struct BranchInfoArgs { branches: Vec<Text>, detailed: bool }
    /// A branch, open or committed. Its times are seconds since 1970.
    struct Generation {
        branch: Text, created: i64, created_by: Text, applications: Vec<GenerationApplication>, completed: i64,
        completed_by: Text, generation_id: i64,
    }
    /// What a branch changes in one application.
    struct GenerationApplication {
        application: Text, progress: Text, config: Secret<Map<Value>>, pending: Vec<Text>, tracking: Vec<Text>,
    }
    /// Units and applications to move onto a branch.
    struct BranchTrackArg { branch: Text, entities: Vec<Entity>, num_units: Option<i64> }
}
