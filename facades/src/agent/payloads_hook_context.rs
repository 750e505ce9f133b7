use crate::prelude::*;

facade! {
    /// Registering payloads from a hook.
    pub PayloadsHookContext: model;

    v1 {
        /// The caller's payloads with these tags, or all of them if none is given.
        #[unpaired]
        read bulk fn list(entities: [Entity]) -> [PayloadResult];
        /// Finds each payload's tag from its class and the id that its runtime gave it.
        read bulk fn look_up(args: [LookUpPayloadArg]) -> [PayloadResult];
        /// Sets each payload's status, such as `running` or `stopped`.
        bulk fn set_status(args: [SetPayloadStatusArg]) -> [PayloadResult];
        /// Registers payloads that the caller's charm has started.
        bulk fn track(payloads: [Payload]) -> [PayloadResult];
        /// Forgets payloads.
        bulk fn untrack(entities: [Entity]) -> [PayloadResult];
    }
    v2: v1 { remove list, look_up, set_status, track, untrack; }

    struct PayloadResult { tag: PayloadTag, payload: Option<Payload>, not_found: bool }
    struct LookUpPayloadArg { name: Text, id: Text }
    struct SetPayloadStatusArg { tag: PayloadTag, status: Text }
}
