use crate::prelude::*;

facade! {
    /// Reporting a machine's SSH host keys.
    pub HostKeyReporter: model;

    v1 {
        /// Records each machine's public SSH host keys.
        bulk fn report_keys(entity_keys: [SshHostKeys]) -> [()];
    }

    struct SshHostKeys { tag: Tag, public_keys: Vec<Text> }
}
