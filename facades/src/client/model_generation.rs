use crate::prelude::*;

facade! {
    /// Branches, which try a change of configuration on some units first.
    pub ModelGeneration: model;

    v1 {
        /// Discards a branch that no unit tracks. Needs `admin` on the model.
        fn abort_branch(branch: Text);
        /// Starts a branch. Needs `admin` on the model.
        fn add_branch(branch: Text);
        /// What the named branches change, or all open ones if none is named. Needs `admin` on the model.
        read fn branch_info(BranchInfoArgs) -> generations: Vec<Generation>;
        /// Applies a branch to the whole model, and returns the number of the commit. Needs `admin` on the model.
        fn commit_branch(branch: Text) -> result: i64;
        /// Whether a branch of this name is open. Needs `admin` on the model.
        read fn has_active_branch(branch: Text) -> result: bool;
        /// The branches that have been committed. Needs `admin` on the model.
        read fn list_commits() -> generations: Vec<Generation>;
        /// What one commit changed. Needs `admin` on the model.
        read fn show_commit(generation_id: i64) -> generation: Generation;
        /// Moves units, or an application's units, onto a branch. Needs `admin` on the model.
        #[pairs = entities]
        bulk fn track_branch(BranchTrackArg) -> [()];
    }
    v2: v1 {}
    v3: v2 {}
    v4: v3 {}

    /// Which branches to describe.
    struct BranchInfoArgs {
        branches: Vec<Text>,
        /// Also names the units that do and do not track each branch.
        detailed: bool,
    }
    /// A branch, open or committed.
    struct Generation {
        branch: Text,
        /// In seconds since 1970.
        created: i64,
        /// A user's name.
        created_by: Text,
        applications: Vec<GenerationApplication>,
        /// In seconds since 1970. It is 0 while the branch is open.
        completed: i64,
        /// A user's name.
        completed_by: Text,
        /// The number of the commit. It is 0 while the branch is open.
        generation_id: i64,
    }
    /// What a branch changes in one application.
    struct GenerationApplication {
        application: Text,
        /// How many units track the branch, such as `1/3`.
        progress: Text,
        config: Secret<Map<Value>>,
        /// The units that do not track the branch.
        pending: Vec<Text>,
        /// The units that track the branch.
        tracking: Vec<Text>,
    }
    /// Units and applications to move onto a branch.
    struct BranchTrackArg {
        branch: Text, entities: Vec<Entity>,
        /// With one application, moves only this many of its units.
        num_units: Option<i64>,
    }
}
