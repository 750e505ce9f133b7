use crate::prelude::*;

facade! {
    /// Running actions and commands on units and machines, and following them.
    pub Action: model;

    v2 {
        /// The state and output of each action. Needs `read` on the model.
        read bulk fn actions(entities: [Entity<ActionTag>]) -> [ActionResult];
        /// The actions that each application's charm defines. Needs `write` on the model.
        read bulk fn applications_charms_actions(entities: [Entity<ApplicationTag>]) -> [ApplicationCharmActionsResult];
        /// Cancels actions that are pending, and aborts those that are running. Needs `write` on the model.
        bulk fn cancel(entities: [Entity<ActionTag>]) -> [ActionResult];
        /// Queues actions, outside any operation. Needs `write` on the model.
        bulk fn enqueue(actions: [ActionRequest]) -> [ActionResult];
        /// The actions whose ids start with each prefix. Needs `read` on the model.
        read fn find_action_tags_by_prefix(prefixes: [Text]) -> matches: Map<Vec<Entity>>;
        /// The actions with each name, or with any name if none is given. Needs `write` on the model.
        #[unpaired]
        read bulk fn find_actions_by_names(names: [Text]) -> actions: [ActionsByName];
        /// Every action of each unit or machine. Needs `read` on the model.
        read bulk fn list_all(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The finished actions of each unit or machine. Needs `read` on the model.
        read bulk fn list_completed(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The operations that match a query, a page at a time. Needs `read` on the model.
        read fn list_operations(OperationQueryArgs) -> OperationResults;
        /// The actions that each unit or machine has yet to start. Needs `read` on the model.
        read bulk fn list_pending(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// The actions that each unit or machine is running. Needs `read` on the model.
        read bulk fn list_running(entities: [Entity]) -> actions: [ActionsByReceiver];
        /// Operations with their actions. Each carries its own error. Needs `read` on the model.
        #[since = "2.8"]
        read fn operations(entities: [Entity<OperationTag>]) -> OperationResults;
        /// `run` before version 7, which returns the actions but not their operation. Needs `admin` on the model.
        #[wire = "Run"]
        bulk fn run_without_operation(RunParams) -> [ActionResult];
        /// `run_on_all_machines` before version 7, which returns the actions but not their operation. Needs `admin` on
        /// the model.
        #[wire = "RunOnAllMachines"]
        bulk fn run_on_all_machines_without_operation(RunParams) -> [ActionResult];
        /// Follows what each action logs. Every string is the JSON of an [`ActionMessage`]. Any user of the model may
        /// call it.
        bulk watch fn watch_actions_progress(entities: [Entity<ActionTag>]) -> [StringsWatcher];
        change enqueue { - execution_group, - parallel }
        change run_without_operation { - execution_group, - parallel }
        change run_on_all_machines_without_operation { - execution_group, - parallel }
        change list_operations { - functions }
    }
    v3: v2 {}
    v4: v3 {}
    v5: v4 {
        /// `operations` on Juju 2.7, which takes a query and returns the matching actions. Who may call it has not been
        /// checked, since only Juju 2.7 or earlier has it.
        #[wire = "Operations", until = "2.7"]
        read bulk fn operations_by_query(OperationQueryArgs) -> [ActionResult];
        change run_without_operation { + workload_context }
        change run_on_all_machines_without_operation { + workload_context }
        change operations_by_query { - actions, - limit, - machines, - offset }
    }
    v6: v5 {
        remove operations_by_query;
        /// `enqueue_operation` in version 6, which returns only each action's tag. Needs `write` on the model.
        #[wire = "EnqueueOperation"]
        fn enqueue_operation_for_tags(actions: [ActionRequest]) -> EnqueuedActionTags;
        change enqueue_operation_for_tags { - execution_group, - parallel }
    }
    v7: v6 {
        remove enqueue_operation_for_tags, run_without_operation, run_on_all_machines_without_operation;
        /// Queues actions as one operation. Each action carries its own error. Needs `write` on the model.
        fn enqueue_operation(actions: [ActionRequest]) -> EnqueuedActions;
        /// Queues a shell command on units and machines, as `juju exec` does. Needs `admin` on the model.
        fn run(RunParams) -> EnqueuedActions;
        /// Queues a shell command on every machine of the model. Needs `admin` on the model.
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
    struct ActionSpec {
        description: Text,
        /// A JSON Schema.
        params: Map<Value>,
    }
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
        /// The names of actions.
        actions: Vec<Text>,
        /// Names, not tags.
        applications: Vec<Text>,
        /// The most operations to return. Juju 2 and 3 return 50 if it is not set.
        limit: Option<i64>,
        /// Ids such as `0`, not tags.
        machines: Vec<Text>,
        /// How many matches to skip.
        offset: Option<i64>,
        status: Vec<ActionStatus>,
        /// Names, not tags.
        units: Vec<Text>,
        /// What Juju 2.7 calls `actions`.
        functions: Vec<Text>,
    }
    /// A page of operations.
    struct OperationResults {
        results: Vec<OperationResult>,
        /// Whether more operations match than were returned.
        truncated: bool,
    }
    /// An operation: actions that were queued together.
    struct OperationResult {
        operation: OperationTag, summary: Text, actions: Vec<ActionResult>,
        /// `None` until it ends.
        completed: Option<Timestamp>,
        enqueued: Option<Timestamp>, error: Option<ServerError>,
        /// Why some of its actions could not be queued.
        fail: Text,
        /// `None` until it starts.
        started: Option<Timestamp>,
        status: ActionStatus,
    }
    /// A shell command, and the applications, units and machines to run it on, by name or id.
    struct RunParams {
        /// A shell script.
        commands: Text,
        /// How long the command may run before it is killed.
        timeout: Duration,
        /// Names. The command runs on every unit of each.
        applications: Vec<Text>,
        /// Tasks of one group wait for each other on a machine. `None` leaves it to the charm or to Juju.
        execution_group: Option<Text>,
        /// Ids such as `0`, not tags.
        machines: Vec<Text>,
        /// Whether it may run while hooks or other tasks do. `None` leaves it to the charm or to Juju.
        parallel: Option<bool>,
        /// Names such as `db/0`, or `db/leader`.
        units: Vec<Text>,
        /// For a pod-spec charm, runs it in the workload's container and not the operator's.
        workload_context: Option<bool>,
    }
}
