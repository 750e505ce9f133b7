use crate::prelude::*;

facade! {
    /// Deleting the unused revisions of users' secrets.
    pub UserSecretsManager: model;

    v1 {
        /// Deletes the revisions that nobody reads any more, of user secrets that are pruned automatically.
        fn delete_obsolete_user_secret_revisions();
        /// Deletes some revisions of users' secrets.
        bulk fn delete_revisions(args: [DeleteSecretArg]) -> [()];
        /// Signals when a user's secret has revisions that nobody reads any more.
        #[since = "4.1"]
        watch fn watch_revisions_to_prune() -> NotifyWatcher;
        /// `watch_revisions_to_prune` on Juju 3, whose events name the revisions.
        #[wire = "WatchRevisionsToPrune", until = "3.6"]
        watch fn watch_revisions_to_prune_by_uri() -> StringsWatcher;
    }
}
