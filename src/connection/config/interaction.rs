use std::fmt;

/// A page that a person must visit to finish logging in. `Display` writes a sentence to show them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Visit {
    /// The page's address.
    pub url: String,
    /// The code to enter there, if it asks for one.
    pub code: Option<String>,
}

impl fmt::Display for Visit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "To log in, visit {}", self.url)?;
        match &self.code {
            Some(code) => write!(f, " and enter the code {code}"),
            None => Ok(()),
        }
    }
}

// Whoever visits the page first decides who is logged in, so it stays out of logs.
impl fmt::Debug for Visit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Visit").finish_non_exhaustive()
    }
}
