//! Decides which files of a charm's directory stay out of its archive.

use crate::text_file::FileError;

pub(super) const IGNORE_FILE: &str = ".jujuignore";

/// What Juju leaves out of every charm, unless the charm's own rules bring it back.
const ALWAYS: [&str; 9] = [".git", ".svn", ".hg", ".bzr", ".tox", "/build/", "/revision", "/version", IGNORE_FILE];

/// The rules of a `.jujuignore` file. They are Git's, except that only a leading slash ties one to the root.
pub(super) struct Ignore(Vec<Rule>);

struct Rule {
    glob: String,
    is_negated: bool,
    is_for_directories: bool,
}

impl Ignore {
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let mut rules: Vec<_> = ALWAYS.into_iter().map(Rule::parse).collect();
        for (line, number) in text.lines().map(str::trim_start).zip(1..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let rule = Rule::parse(line);
            fast_glob::validate(&rule.glob).map_err(|_| {
                let cause = "this is not a pattern; close its `[` or `{`, or put a backslash before it";
                FileError::new(cause).in_file(IGNORE_FILE.as_ref()).on_line(number)
            })?;
            rules.push(rule);
        }
        Ok(Self(rules))
    }

    /// `path` is relative to the charm's root. The last rule that matches decides.
    pub fn excludes(&self, path: &str, is_directory: bool) -> bool {
        let path = format!("./{path}");
        let matches =
            |rule: &&Rule| (is_directory || !rule.is_for_directories) && fast_glob::glob_match(&rule.glob, &path);
        self.0.iter().rfind(matches).is_some_and(|rule| !rule.is_negated)
    }
}

impl Rule {
    fn parse(line: &str) -> Self {
        let (pattern, is_negated) = line.strip_prefix('!').map_or((line, false), |rest| (rest, true));
        let trimmed = pattern.trim_end_matches(' ');
        // A backslash keeps the space after it.
        let pattern = if trimmed.ends_with('\\') { pattern.get(..=trimmed.len()).unwrap_or(pattern) } else { trimmed };
        let (pattern, is_for_directories) = pattern.strip_suffix('/').map_or((pattern, false), |rest| (rest, true));
        let glob = if pattern.starts_with('/') { format!(".{pattern}") } else { format!("./**/{pattern}") };
        Self { glob, is_negated, is_for_directories }
    }
}

#[test]
fn rules_are_read_as_juju_reads_them() {
    let rules = "# note\r\n*.py[co]  \r\n/tests/\ndocs/*.md\n!docs/keep.md\n**/cache\n/a/**/z\n\\#x\nend\\ \n*.{log,tmp}\n!.tox";
    let ignore = Ignore::parse(rules).unwrap();
    let files =
        ["x.pyc", "src/.x.pyo", "docs/a.md", "lib/docs/a.md", "cache", "b/cache", "a/z", "a/b/c/z", "#x", "end "];
    for file in files.into_iter().chain(["b/x.tmp", "lib/.git", "version", ".jujuignore"]) {
        assert!(ignore.excludes(file, false), "{file}");
    }
    for file in
        ["x.py", "tests", "docs/keep.md", "docs/b/a.md", "b/a/z", "end", "lib/version", "build", ".tox", "# note"]
    {
        assert!(!ignore.excludes(file, false), "{file}");
    }
    assert!(ignore.excludes("tests", true) && ignore.excludes("build", true) && !ignore.excludes("lib/tests", true));
    assert_eq!(Ignore::parse("a\n[b").err().unwrap().line, Some(2));
}
