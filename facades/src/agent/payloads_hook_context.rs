use crate::prelude::*;

facade! {
    /// Registering payloads from a hook.
    pub PayloadsHookContext: model;

    v1 {
        #[unpaired]
        read bulk fn list(entities: [Entity]) -> [PayloadResult];
        read bulk fn look_up(args: [LookUpPayloadArg]) -> [PayloadResult];
        bulk fn set_status(args: [SetPayloadStatusArg]) -> [PayloadResult];
        bulk fn track(payloads: [Payload]) -> [PayloadResult];
        bulk fn untrack(entities: [Entity]) -> [PayloadResult];
    }
    v2: v1 { remove list, look_up, set_status, track, untrack; }

    struct PayloadResult { tag: PayloadTag, payload: Option<Payload>, not_found: bool }
    struct LookUpPayloadArg { name: Text, id: Text }
    struct SetPayloadStatusArg { tag: PayloadTag, status: Text }
}
