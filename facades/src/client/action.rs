use crate::prelude::*;

facade! {
    /// Running actions and commands on units and machines, and following them.
    pub Action: model;

    v2 {
        /// The state and output of each action.
        read bulk fn actions(entities: [Entity<ActionTag>]) -> [ActionResult];
        /// The actions that each application's charm defines.
        read bulk fn applications_charms_actions(entities: [Entity<ApplicationTag>]) -> [ApplicationCharmActionsResult];
        /// Cancels actions that are pending, and aborts those that are running.
        bulk fn cancel(entities: [Entity<ActionTag>]) -> [ActionResult];
        /// Queues actions, outside any operation.
        bulk fn enqueue(actions: [ActionRequest]) -> [ActionResult];
        /// The actions whose ids start with each prefix.
        read fn find_action_tags_by_prefix(prefixes: [Text]) -> matches: Map<Vec<Entity>>;
        /// The actions with each name, or with any name if none is given.
        #[unpaired]
        read bulk fn find_actions_by_names(names: [Text]) -> actions: [ActionsByName];
        /// Every action of each unit or machine.
        read bulk fn list_all(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The finished actions of each unit or machine.
        read bulk fn list_completed(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The operations that match a query, a page at a time.
        read fn list_operations(OperationQueryArgs) -> OperationResults;
        /// The actions that each unit or machine has yet to start.
        read bulk fn list_pending(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The actions that each unit or machine is running.
        read bulk fn list_running(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// Operations with their actions. Each carries its own error.
        read fn operations(entities: [Entity<OperationTag>]) -> OperationResults;
        /// `run` before version 7, which gives the actions but not their operation.
        #[wire = "Run"]
        bulk fn run_without_operation(RunParams) -> [ActionResult];
        /// `run_on_all_machines` before version 7, which gives the actions but not their operation.
        #[wire = "RunOnAllMachines"]
        bulk fn run_on_all_machines_without_operation(RunParams) -> [ActionResult];
        /// Follows what each action logs. Every string is the JSON of an [`ActionMessage`].
        bulk watch fn watch_actions_progress(entities: [Entity<ActionTag>]) -> [StringsWatcher];
        change enqueue { - execution_group, - parallel }
        change run_without_operation { - execution_group, - parallel, - workload_context }
        change run_on_all_machines_without_operation { - execution_group, - parallel, - workload_context }
    }
    v3: v2 {}
    v4: v3 {}
    v5: v4 {}
    v6: v5 {
        /// `enqueue_operation` in version 6, which gives only each action's tag.
        #[wire = "EnqueueOperation"]
        fn enqueue_operation_for_tags(actions: [ActionRequest]) -> EnqueuedActionTags;
        change enqueue_operation_for_tags { - execution_group, - parallel }
    }
    v7: v6 {
        remove enqueue_operation_for_tags, run_without_operation, run_on_all_machines_without_operation;
        /// Queues actions as one operation. Each action carries its own error.
        fn enqueue_operation(actions: [ActionRequest]) -> EnqueuedActions;
        /// Queues a shell command on units and machines, as `juju exec` does.
        fn run(RunParams) -> EnqueuedActions;
        /// Queues a shell command on every machine of the model.
        fn run_on_all_machines(RunParams) -> EnqueuedActions;
        change enqueue_operation { execution_group since "3.1.2", parallel since "3.1.2" }
        change run { execution_group since "3.1.2", parallel since "3.1.2", workload_context until "3.6" }
        change run_on_all_machines {
            execution_group since "3.1.2", parallel since "3.1.2", workload_context until "3.6",
        }
    }

    /// The actions of one application's charm, by name.
    struct ApplicationCharmActionsResult { actions: Map<ActionSpec>, application_tag: ApplicationTag }
    /// What an action does, and the JSON Schema of its parameters.
    struct ActionSpec { description: Text, params: Map<Value> }
    /// An operation that was queued, with an action for each receiver.
    struct EnqueuedActions { operation: OperationTag, actions: Vec<ActionResult> }
    /// An operation that was queued, with the tag of each action.
    struct EnqueuedActionTags { operation: OperationTag, actions: Vec<StringResult> }
    /// A string, or why there is none.
    struct StringResult { result: Text, error: Option<ServerError> }
    /// The actions that have one name.
    struct ActionsByName { actions: Vec<ActionResult>, name: Text }
    /// Which operations to list. An empty list does not narrow the search.
    struct OperationQueryArgs {
        actions: Vec<Text>, applications: Vec<Text>, limit: Option<i64>, machines: Vec<Text>, offset: Option<i64>,
        status: Vec<ActionStatus>, units: Vec<Text>,
    }
    /// A page of operations. `truncated` says that more would match.
    struct OperationResults { results: Vec<OperationResult>, truncated: bool }
    /// An operation: actions that were queued together.
    struct OperationResult {
        operation: OperationTag, summary: Text, actions: Vec<ActionResult>, completed: Option<Timestamp>,
        enqueued: Option<Timestamp>, error: Option<ServerError>, fail: Text, started: Option<Timestamp>,
        status: ActionStatus,
    }
    /// A shell command, and the applications, units and machines to run it on, by name or id.
    struct RunParams {
        commands: Text, timeout: Duration, applications: Vec<Text>, execution_group: Option<Text>, machines: Vec<Text>,
        parallel: Option<bool>, units: Vec<Text>, workload_context: Option<bool>,
    }
}
