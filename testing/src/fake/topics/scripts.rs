//! How a test wants an action or a command to go.

use crate::fake::prelude::*;

/// How an action or a command goes. See [`FakeModel::on_action`](crate::FakeModel::on_action).
#[derive(Clone, Debug)]
#[must_use]
pub struct ActionScript {
    pub(in crate::fake) status: ActionStatus,
    pub(in crate::fake) message: Text,
    pub(in crate::fake) output: Secret<Map<Value>>,
    pub(in crate::fake) progress: Vec<Text>,
    pub(in crate::fake) duration: Option<Duration>,
}

impl ActionScript {
    /// It completes, with exit code 0 and no results yet.
    pub fn completes() -> Self {
        Self {
            status: ActionStatus::Completed,
            message: Text::default(),
            output: [("return-code", 0)].into(),
            progress: Vec::new(),
            duration: None,
        }
    }

    /// It fails with this message.
    pub fn fails(message: &str) -> Self {
        Self { status: ActionStatus::Failed, message: message.into(), ..Self::completes() }
    }

    /// Adds a result.
    pub fn result(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.output.expose_mut().insert(key, value.into());
        self
    }

    /// Sets its standard output.
    pub fn stdout(self, text: &str) -> Self {
        self.result("stdout", text)
    }

    /// Sets its standard error.
    pub fn stderr(self, text: &str) -> Self {
        self.result("stderr", text)
    }

    /// Sets its exit code.
    pub fn exit_code(self, code: i32) -> Self {
        self.result("return-code", code)
    }

    /// Adds a progress message, which is logged as it begins.
    pub fn progress(mut self, message: &str) -> Self {
        self.progress.push(message.into());
        self
    }

    /// It runs for this long on the controller's clock, and not for one step.
    pub fn takes(mut self, duration: Duration) -> Self {
        self.duration = Some(duration);
        self
    }
}

/// Each by its target, and the action's name or the command.
#[derive(Default)]
pub struct Scripts {
    pub actions: BTreeMap<(Text, Text), ActionScript>,
    pub commands: BTreeMap<(Text, Text), ActionScript>,
}

impl Scripts {
    /// A unit's own script comes before its application's, and one for any name comes last.
    pub fn find(&self, receiver: &str, is_command: bool, what: &str) -> Option<ActionScript> {
        let scripts = if is_command { &self.commands } else { &self.actions };
        let application = receiver.split_once('/').filter(|_| UnitTag::new(receiver).is_ok()).map(|(name, _)| name);
        let keys = [what, "*"].into_iter().flat_map(|what| [Some(receiver), application].map(|target| (target, what)));
        keys.into_iter().find_map(|(target, what)| scripts.get(&(target?.into(), what.into()))).cloned()
    }
}
