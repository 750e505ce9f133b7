use crate::prelude::*;

facade! {
    /// Administering JAAS: its controllers, groups, roles, permissions and audit log. JIMM, the server behind JAAS,
    /// serves this facade, and a Juju controller does not.
    ///
    /// **It has never been run against a real JIMM.** It is declared from JIMM's source of October 2024, with the role
    /// methods from later source. JIMM adds and drops methods without a new version, so yours may lack some of these.
    #[wire = "JIMM"]
    pub Jimm: controller;

    v4 {
        /// Puts a Juju controller under JIMM's management. Needs a JIMM administrator.
        fn add_controller(JimmNewController) -> JimmController;
        /// The controllers that JIMM manages. Any user may call it, but all except JIMM's administrators see only one
        /// entry, named `jaas`.
        read fn list_controllers() -> controllers: Vec<JimmController>;
        /// Makes JIMM forget a controller and its models. Needs a JIMM administrator.
        fn remove_controller(JimmRemoveController) -> JimmController;
        /// Sets or clears a controller's `deprecated` mark. Needs a JIMM administrator.
        fn set_controller_deprecated(JimmDeprecation) -> JimmController;
        /// Makes later replies on this socket show each model's real controller UUID in place of JIMM's. A reconnection
        /// undoes it. Needs a JIMM administrator.
        #[wire = "DisableControllerUUIDMasking"]
        fn disable_controller_uuid_masking();
        /// Adds a cloud to one chosen controller. Needs an administrator of that controller.
        fn add_cloud_to_controller(JimmAddCloud);
        /// Removes a cloud from one controller. Needs `admin` on the cloud.
        fn remove_cloud_from_controller(JimmRemoveCloud);

        /// The status of any model that JIMM knows, whatever the caller's access to it. Needs a JIMM administrator.
        read fn full_model_status(JimmStatusQuery) -> FullStatus;
        /// Runs a query on the status of each model. Any user may call it, and it covers the models that they can read.
        read fn cross_model_query(JimmModelQuery) -> JimmModelQueryResults;
        /// Makes JIMM manage a model that was created directly on one of its controllers. Needs a JIMM administrator.
        fn import_model(JimmImportModel);
        /// Starts moving models between JIMM's controllers. Needs `admin` on each model.
        bulk fn migrate_model(specs: [JimmMigration]) -> [InitiateMigrationResult];
        /// Tells JIMM which controller a model has moved to. Needs a JIMM administrator.
        fn update_migrated_model(JimmMigration);

        /// The requests and replies in the audit log that match a filter. Needs access to the audit log.
        read fn find_audit_events(JimmAuditFilter) -> events: Vec<JimmAuditEvent>;
        /// Lets a user read the audit log. Needs a JIMM administrator.
        fn grant_audit_log_access(user_tag: UserTag);
        /// Stops a user from reading the audit log. Needs a JIMM administrator.
        fn revoke_audit_log_access(user_tag: UserTag);
        /// Deletes the audit events from before a time, and returns how many there were. Needs a JIMM administrator.
        fn purge_logs(date: Timestamp) -> deleted_count: i64;

        /// Creates a group with no members. `add_relation` adds them. Needs a JIMM administrator.
        fn add_group(name: Text) -> JimmGroup;
        /// Looks a group up by its UUID or its name. Needs a JIMM administrator.
        read fn get_group(JimmLookup) -> JimmGroup;
        /// One page of the groups. Needs a JIMM administrator.
        read fn list_groups(JimmPage) -> name: Vec<JimmGroup>;
        /// Changes a group's name, and keeps its UUID. Needs a JIMM administrator.
        fn rename_group(JimmRename);
        /// Deletes a group. Needs a JIMM administrator.
        fn remove_group(name: Text);
        /// Creates a role with no permissions. `add_relation` adds them. Needs a JIMM administrator.
        fn add_role(name: Text) -> JimmRole;
        /// Looks a role up by its UUID or its name. Needs a JIMM administrator.
        read fn get_role(JimmLookup) -> JimmRole;
        /// One page of the roles. Needs a JIMM administrator.
        read fn list_roles(JimmPage) -> name: Vec<JimmRole>;
        /// Changes a role's name, and keeps its UUID. Needs a JIMM administrator.
        fn rename_role(JimmRename);
        /// Deletes a role and the permissions that name it. Needs a JIMM administrator.
        fn remove_role(name: Text);

        /// Grants permissions or memberships. Needs a JIMM administrator.
        fn add_relation(tuples: [JimmRelation]);
        /// Revokes permissions or memberships. Needs a JIMM administrator.
        fn remove_relation(tuples: [JimmRelation]);
        /// Whether a relation holds, directly or through others. Any user may ask about themselves; asking about others
        /// needs a JIMM administrator.
        read fn check_relation("tuple": JimmRelation) -> allowed: bool;
        /// One page of the stored relations that match a filter. Needs a JIMM administrator.
        read fn list_relationship_tuples(JimmRelationQuery) -> JimmRelationPage;

        /// Makes the caller the administrator of a service account. Any user may call it for one that has none.
        fn add_service_account(client_id: Text);
        /// Makes more users or groups administrators of a service account. Needs an administrator of that account.
        fn grant_service_account_access(JimmServiceAccountGrant);
        /// Copies one of the caller's cloud credentials to a service account. Needs an administrator of that account.
        fn copy_service_account_credential(JimmCopyCredential) -> Result<UpdateCredentialResult>;
        /// Adds or replaces a service account's cloud credentials. Check each item's `error`. Needs an administrator of
        /// that account.
        fn update_service_account_credentials(JimmUpdateCredentials) -> results: Vec<UpdateCredentialResult>;
        /// A service account's cloud credentials, or all of them if none is named. Needs an administrator of that
        /// account.
        read bulk fn list_service_account_credentials(JimmListCredentials) -> [result: ControllerCredentialInfo];

        /// The release of JIMM and its commit. Any user may call it.
        read fn version() -> JimmVersion;
    }

    /// A Juju controller for JIMM to manage, and how to log in to it.
    struct JimmNewController {
        uuid: Text,
        /// What JIMM will call it.
        name: Text,
        /// `host:port` of a load balancer or DNS name in front of it, if it has one.
        public_address: Text,
        /// The name to expect on its certificate, if that is not the one dialled.
        tls_hostname: Text,
        /// `host:port` of each node.
        api_addresses: Vec<Text>,
        /// In PEM.
        ca_certificate: Text,
        /// An administrator of the controller.
        username: Text,
        password: Secret<Text>,
    }
    /// A Juju controller that JIMM manages.
    struct JimmController {
        name: Text, uuid: Text,
        /// `host:port`, or empty if it has none.
        public_address: Text,
        /// `host:port` of each node.
        api_addresses: Vec<Text>,
        /// In PEM.
        ca_certificate: Text,
        cloud_tag: CloudTag, cloud_region: Text,
        /// The user that JIMM logs in as.
        username: Text,
        agent_version: Text,
        /// `available`, `unavailable` or `deprecated`.
        status: EntityStatus,
    }
    /// A controller for JIMM to forget.
    struct JimmRemoveController {
        name: Text,
        /// Without this, only a controller that JIMM can no longer reach is removed.
        force: bool,
    }
    /// A controller by name, and whether it is to be deprecated.
    struct JimmDeprecation { name: Text, deprecated: bool }
    /// A cloud, and the controller to add it to.
    struct JimmAddCloud { #[flatten] cloud: AddCloudArgs, controller_name: Text }
    /// A cloud, and the controller to remove it from.
    struct JimmRemoveCloud { cloud_tag: CloudTag, controller_name: Text }
    /// The model whose status is wanted.
    struct JimmStatusQuery {
        #[wire = "ModelTag"] model_tag: ModelTag,
        /// The filters that `juju status` takes. With none, the whole model is returned.
        #[wire = "Patterns"] patterns: Vec<Text>,
    }
    /// A query to run on the status of many models.
    struct JimmModelQuery {
        /// The query's language, which must be `jq`.
        r#type: Text,
        query: Text,
    }
    /// What a query found.
    struct JimmModelQueryResults {
        /// The query's outputs, by model UUID.
        results: Map<Vec<Value>>,
        /// Why the query failed for some models, by model UUID.
        errors: Map<Vec<Text>>,
    }
    /// A model for JIMM to take over.
    struct JimmImportModel {
        /// The name of the controller that hosts it.
        controller: Text,
        model_tag: ModelTag,
        /// The name of a new owner. If empty, the owner stays the same.
        owner: Text,
    }
    /// A model, and where it goes.
    struct JimmMigration {
        model_tag: ModelTag,
        /// The controller's name in JIMM.
        target_controller: Text,
    }
    /// Which audit events to return. A field that is not set does not narrow the search.
    struct JimmAuditFilter {
        after: Option<Timestamp>, before: Option<Timestamp>, user_tag: UserTag, model: Text,
        /// A method's wire name.
        method: Text,
        /// How many matches to skip.
        offset: i64,
        /// The default is 50, and the most is 1,000.
        limit: i64,
        /// Returns the newest first.
        #[wire = "sortTime"] sort_time: bool,
    }
    /// One request or one reply that passed through JIMM.
    struct JimmAuditEvent {
        time: Option<Timestamp>,
        /// The same for every event of one socket.
        conversation_id: Text,
        /// The request's id on that socket, which its reply repeats.
        message_id: u64,
        facade_name: Text, facade_method: Text, facade_version: i64,
        /// The id that the request addressed, such as a watcher's.
        object_id: Text,
        user_tag: UserTag, model: Text, is_response: bool,
        /// A request's parameters, which may hold passwords.
        params: Secret<Map<Value>>,
        /// The errors in a reply.
        errors: Map<Value>,
    }
    /// A group of users.
    struct JimmGroup {
        uuid: Text, name: Text,
        #[wire = "created_at"] created_at: Option<Timestamp>, #[wire = "updated_at"] updated_at: Option<Timestamp>,
    }
    /// A set of permissions that can be assigned to users and groups.
    struct JimmRole {
        uuid: Text, name: Text,
        #[wire = "created_at"] created_at: Option<Timestamp>, #[wire = "updated_at"] updated_at: Option<Timestamp>,
    }
    /// A group or a role. Set exactly one of the two fields.
    struct JimmLookup { uuid: Text, name: Text }
    /// The old and the new name of a group or a role.
    struct JimmRename { name: Text, new_name: Text }
    /// A page of a list.
    struct JimmPage {
        /// The most items to return. JIMM uses its own default only if this is negative.
        limit: i64,
        /// How many items to skip.
        offset: i64,
    }
    /// A permission or a membership: `object` has `relation` to `target_object`.
    struct JimmRelation {
        /// Who has it, such as `user-ann@example.com` or `group-ops#member`.
        object: Text,
        /// Such as `member`, `reader`, `writer` or `administrator`.
        relation: Text,
        /// A kind, a hyphen and a name or UUID, such as `group-ops` or `controller-jimm`.
        #[wire = "target_object"] target_object: Text,
    }
    /// Which relations to list.
    struct JimmRelationQuery {
        /// Leave it empty to list them all.
        tuple: JimmRelation,
        #[wire = "page_size"] page_size: i32,
        /// From the previous page. Leave it empty for the first.
        #[wire = "continuation_token"] continuation_token: Text,
        /// Returns names in place of UUIDs.
        #[wire = "resolve_uuids"] resolve_uuids: bool,
    }
    /// One page of relations.
    struct JimmRelationPage {
        tuples: Vec<JimmRelation>,
        /// Why some objects could not be named. Those are in `tuples` in their stored form.
        errors: Vec<Text>,
        /// Pass it in the next query to get the next page.
        #[wire = "continuation_token"] continuation_token: Text,
    }
    /// New administrators for a service account.
    struct JimmServiceAccountGrant {
        /// The tags of users or groups.
        entities: Vec<Tag>,
        /// The account's OAuth client id.
        client_id: Text,
    }
    /// One of the caller's credentials, and the OAuth client id of the service account to copy it to.
    struct JimmCopyCredential { #[flatten] credential: CloudCredentialArg, client_id: Text }
    /// Credentials to store, and the OAuth client id of the service account that owns them. JIMM ignores `force`.
    struct JimmUpdateCredentials { #[flatten] update: UpdateCredentialArgs, client_id: Text }
    /// Credentials to read, and the OAuth client id of the service account that owns them.
    struct JimmListCredentials { #[flatten] query: CloudCredentialArgs, client_id: Text }
    /// The build of JIMM.
    struct JimmVersion { version: Text, commit: Text }
}
