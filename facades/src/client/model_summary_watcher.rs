use crate::prelude::*;

facade! {
    /// A short summary of each model, whenever one changes.
    #[first_event = next]
    pub watcher ModelSummaryWatcher: controller;

    v1 {
        fn next() -> models: Vec<ModelAbstract>;
        fn stop();
    }

    struct ModelAbstract {
        uuid: Text, admins: Vec<Text>, annotations: Map<Text>, cloud: Text, controller: Text, credential: Text,
        messages: Vec<ModelSummaryMessage>, name: Text, region: Text, removed: bool, size: ModelSummarySize,
        status: Text,
    }
    struct ModelSummaryMessage { agent: Text, message: Text }
    struct ModelSummarySize { applications: i64, containers: i64, machines: i64, relations: i64, units: i64 }
}
