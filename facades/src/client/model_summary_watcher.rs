use crate::prelude::*;

facade! {
    /// A short summary of each model, whenever one changes.
    #[first_event = next]
    pub watcher ModelSummaryWatcher: controller;

    v1 {
        fn next() -> models: Vec<ModelAbstract>;
        fn stop();
    }

    /// A model in brief. `status` is `green`, `yellow` or `red`.
    struct ModelAbstract {
        uuid: Text, admins: Vec<Text>, annotations: Map<Text>, cloud: Text, controller: Text, credential: Text,
        messages: Vec<ModelSummaryMessage>, name: Text, region: Text, removed: bool, size: ModelSummarySize,
        status: Text,
    }
    /// What an agent that needs attention says.
    struct ModelSummaryMessage { agent: Text, message: Text }
    /// How much a model holds.
    struct ModelSummarySize { applications: i64, containers: i64, machines: i64, relations: i64, units: i64 }
}
