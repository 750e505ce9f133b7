use crate::prelude::*;

facade! {
    /// The workloads, such as containers, that units have registered.
    pub Payloads: model;

    v1 {
        /// The payloads that match any pattern, or all of them if none is given. Any user of the model may call it.
        read fn list(patterns: [Text]) -> results: Vec<Payload>;
    }
}
