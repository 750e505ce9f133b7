//! Replacements in files, gathered first so that each can use the offsets of the unchanged text.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::source::Texts;

#[derive(Default)]
pub struct Edits(Vec<(PathBuf, Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, file: &Path, range: Range<usize>, text: impl Into<String>) {
        self.0.push((file.to_owned(), range, text.into()));
    }

    /// Insertions at one place keep their order.
    pub fn insert(&mut self, file: &Path, at: usize, text: impl Into<String>) {
        self.replace(file, at..at, text);
    }

    pub fn apply(mut self, texts: &mut Texts) {
        self.0.sort_by_key(|(_, range, _)| (range.start, range.end));
        for (file, range, text) in self.0.into_iter().rev() {
            texts.entry(file).or_default().replace_range(range, &text);
        }
    }
}
