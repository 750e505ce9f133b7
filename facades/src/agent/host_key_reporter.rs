use crate::prelude::*;

facade! {
    /// Reporting a machine's SSH host keys.
    pub HostKeyReporter: model;

    v1 {
        bulk fn report_keys(entity_keys: [SshHostKeys]) -> [()];
    }

    struct SshHostKeys { tag: Tag, public_keys: Vec<Text> }
}
