use std::fmt;

/// The outcome of reading one value.
pub type Decoded = Result<(), DecodeError>;

/// JSON that does not fit its type. It never quotes a value, which might be a secret.
#[derive(Clone, Debug)]
pub struct DecodeError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    /// Grows at the front as the error travels outwards, so that success pays nothing for it.
    path: String,
    problem: String,
}

impl DecodeError {
    #[cold]
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self(Box::new(Details { path: String::new(), problem: problem.into() }))
    }

    #[cold]
    pub(crate) fn out_of_range(wanted: &str) -> Self {
        Self::new(format!("expected {wanted}, found a number that does not fit"))
    }

    #[cold]
    pub(crate) fn under_key(mut self, key: &str) -> Self {
        const LONGEST_KEY: usize = 100;
        let key: String = key.chars().take(LONGEST_KEY).flat_map(char::escape_debug).collect();
        self.0.path.insert_str(0, &format!(".{key}"));
        self
    }

    #[cold]
    pub(crate) fn under_index(mut self, index: usize) -> Self {
        self.0.path.insert_str(0, &format!("[{index}]"));
        self
    }

    /// Returns where the fault is, such as `results[0].result.name`. Empty for the value as a whole.
    pub fn path(&self) -> &str {
        self.0.path.strip_prefix('.').unwrap_or(&self.0.path)
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            "" => f.write_str(&self.0.problem),
            path => write!(f, "at `{path}`: {}", self.0.problem),
        }
    }
}

impl std::error::Error for DecodeError {}
