use crate::prelude::*;

facade! {
    /// A short summary of each model, whenever one changes.
    #[first_event = next]
    pub watcher ModelSummaryWatcher: controller;

    v1 {
        fn next() -> models: Vec<ModelAbstract>;
        fn stop();
    }

    /// A model in brief.
    struct ModelAbstract {
        uuid: Text,
        /// The names of the users who administer it.
        admins: Vec<Text>,
        annotations: Map<Text>, cloud: Text, controller: Text,
        /// The id of its cloud credential.
        credential: Text,
        messages: Vec<ModelSummaryMessage>, name: Text, region: Text,
        /// If set, the model is gone and only `uuid` is filled in.
        removed: bool,
        size: ModelSummarySize,
        /// `green`, `yellow` or `red`.
        status: Text,
    }
    /// What an agent that needs attention says.
    struct ModelSummaryMessage { agent: Text, message: Text }
    /// How much a model holds.
    struct ModelSummarySize { applications: i64, containers: i64, machines: i64, relations: i64, units: i64 }
}
