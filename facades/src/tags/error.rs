use std::fmt;

/// Text that is not a valid name, tag, constraint or the like.
///
/// It prints as what was expected, the text, what is wrong with it, and an example.
#[derive(Clone, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    what: &'static str,
    input: String,
    reason: String,
    example: &'static str,
}

/// A whole file passed for a name should not bury the reason.
const SHOWN_CHARS: usize = 200;

impl ParseError {
    #[doc(hidden)]
    pub fn new(what: &'static str, input: &str, reason: impl Into<String>, example: &'static str) -> Self {
        Self(Box::new(Details { what, input: input.to_owned(), reason: reason.into(), example }))
    }

    /// Returns what the text was meant to be, such as `unit name`.
    pub fn what(&self) -> &str {
        self.0.what
    }

    /// Returns the text that was refused.
    pub fn input(&self) -> &str {
        &self.0.input
    }

    /// Returns what is wrong with it.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    /// Text of the right form.
    pub fn example(&self) -> &str {
        self.0.example
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "invalid {} {:?}: {} (example: {:?})",
            self.what(),
            shorten(self.input()),
            shorten(self.reason()),
            self.example(),
        )
    }
}

impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParseError").field(&format_args!("{self}")).finish()
    }
}

impl std::error::Error for ParseError {}

fn shorten(text: &str) -> String {
    let text = crate::secrets::hide_userinfo(text);
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}
