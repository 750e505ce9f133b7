//! Gives one command line to the release's own `juju` and to this crate, each in a model of its own, and compares
//! what the two models then hold.
//!
//! A row also says what is right, so that it cannot pass because both sides fail. Where the two differ on purpose,
//! the row has the reason, and fails once they agree.

mod deploy;
mod facts;
mod files;
mod generated;
mod library;
mod manual;
mod others;
mod refresh;
mod twins;

/// What a row expects of input that must be refused.
const REFUSED: &str = "refused";
const EVERY_RELEASE: &[u32] = &[2, 3, 4];

struct Row {
    /// Commands, separated by ` ; `. This crate runs all but the last on both sides. `APP` is a name of the row's own.
    line: String,
    /// Facts about this crate's model afterwards, separated by spaces, on Juju 2, 3 and 4. `None` skips the row.
    right: [Option<&'static str>; 3],
    /// Why the CLI's model differs, on Juju 2, 3 and 4.
    reason: [Option<&'static str>; 3],
}

/// Unless `right` is [`REFUSED`], the command must succeed.
fn row(line: impl Into<String>, right: &'static str) -> Row {
    Row { line: line.into(), right: [Some(right); 3], reason: [None; 3] }
}

impl Row {
    fn on(mut self, major: u32, right: &'static str) -> Self {
        self.right[major as usize - 2] = Some(right);
        self
    }

    fn not_on(mut self, major: u32) -> Self {
        self.right[major as usize - 2] = None;
        self
    }

    fn differs(mut self, majors: &[u32], reason: &'static str) -> Self {
        majors.iter().for_each(|major| self.reason[*major as usize - 2] = Some(reason));
        self
    }
}
