//! Divides a log's filters between the controller and the client.
//!
//! The controller matches entities by wildcard, so its pattern for `db` also matches `db-router`.

use std::collections::HashSet;

use super::LogRecord;
use crate::Result;
use crate::compat::Release;
use crate::error::{invalid, unsupported};
use crate::names::EntityName;
use crate::tags::{ApplicationTag, Tag};
use crate::transport::HttpRequest;

/// The key under which Juju 4 keeps the labels that earlier releases have as single words.
const KEY_OF_WORDS: &str = "logger-tags";

/// One filter, as the caller gave it.
#[derive(Clone, Debug)]
pub(super) struct Filter {
    pub includes: bool,
    pub subject: Subject,
    pub value: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Entity,
    Module,
    Label,
}

#[derive(Default)]
pub(super) struct Filters {
    query: Vec<(String, String)>,
    included: Vec<Entities>,
    excluded_applications: Vec<Entities>,
    excluded_labels: Vec<(String, String)>,
}

#[derive(Debug, PartialEq)]
enum Entities {
    /// The units of an application, and its operator on Kubernetes.
    Application(String),
    /// A tag, in which `*` stands for any text.
    Pattern(String),
}

impl Filters {
    pub fn new(filters: &[Filter], release: &Release) -> Result<Self> {
        let (mut all, mut label_keys) = (Self::default(), HashSet::new());
        for Filter { includes, subject, value } in filters {
            let verb = if *includes { "include" } else { "exclude" };
            let mut ask = |noun: &str, value: String| all.query.push((format!("{verb}{noun}"), value));
            match subject {
                _ if value.is_empty() => return Err(invalid(format!("a log filter has nothing to {verb}"))),
                Subject::Entity => match Entities::parse(value)? {
                    entities if *includes => {
                        entities.patterns().into_iter().for_each(|pattern| ask("Entity", pattern));
                        all.included.push(entities);
                    }
                    Entities::Pattern(pattern) => ask("Entity", pattern),
                    application => all.excluded_applications.push(application),
                },
                Subject::Module => ask("Module", value.clone()),
                Subject::Label if release.has_keyed_log_labels() => {
                    let (key, word) = value.split_once('=').unwrap_or((KEY_OF_WORDS, value));
                    if !includes && !release.can_exclude_log_labels() {
                        all.excluded_labels.push((key.to_owned(), word.to_owned()));
                    } else if label_keys.insert((verb, key)) {
                        ask("Labels", format!("{key}={word}"));
                    } else {
                        return Err(unsupported(format!("Juju 4 can {verb} only one value of the label {key}")));
                    }
                }
                Subject::Label if value.contains('=') => {
                    return Err(unsupported(format!(
                        "the label {value:?} needs Juju 4; before that, a label is a word"
                    )));
                }
                Subject::Label => ask("Label", value.clone()),
            }
        }
        Ok(all)
    }

    pub fn add_to(&self, request: HttpRequest) -> HttpRequest {
        self.query.iter().fold(request, |request, (key, value)| request.with_query(key, value))
    }

    /// Returns whether the controller may send records that [`admit`](Self::admit) rejects.
    pub fn needs_client(&self) -> bool {
        let is_inexact = |entities: &Entities| matches!(entities, Entities::Application(_));
        self.included.iter().chain(&self.excluded_applications).any(is_inexact) || !self.excluded_labels.is_empty()
    }

    pub fn admit(&self, record: &LogRecord) -> bool {
        let is_among = |all: &[Entities]| all.iter().any(|entities| entities.contain(record.entity.as_str()));
        let has_label = |(key, word): &(String, String)| {
            let values = record.labels.iter().filter_map(|label| label.strip_prefix(key)?.strip_prefix('='));
            values.flat_map(|values| values.split(',')).any(|value| value == word)
        };
        (self.included.is_empty() || is_among(&self.included))
            && !is_among(&self.excluded_applications)
            && !self.excluded_labels.iter().any(has_label)
    }
}

impl Entities {
    fn parse(text: &str) -> Result<Self> {
        let name = text.strip_suffix("/*").filter(|name| ApplicationTag::new(name).is_ok()).unwrap_or(text);
        // No unit's, machine's or controller's tag is also a valid name.
        match EntityName::parse(name) {
            Ok(EntityName::Application(_)) => Ok(Self::Application(name.to_owned())),
            Ok(EntityName::Unit(tag)) => Ok(Self::Pattern(tag.to_string())),
            Ok(EntityName::Machine(tag)) => Ok(Self::Pattern(tag.to_string())),
            Ok(EntityName::Leader(_)) => Err(invalid(format!("a log cannot be filtered by {name}; name the unit"))),
            Err(_) if text.contains('*') || text.parse::<Tag>().is_ok() => Ok(Self::Pattern(text.to_owned())),
            Err(error) => Err(error.into()),
        }
    }

    fn patterns(&self) -> Vec<String> {
        match self {
            Self::Application(name) => vec![format!("unit-{name}-*"), format!("application-{name}")],
            Self::Pattern(pattern) => vec![pattern.clone()],
        }
    }

    fn contain(&self, tag: &str) -> bool {
        match self {
            Self::Application(name) => {
                let of_unit = tag.strip_prefix("unit-").and_then(|id| Some(id.rsplit_once('-')?.0));
                of_unit.or(tag.strip_prefix("application-")) == Some(name)
            }
            Self::Pattern(pattern) => matches_wildcards(pattern, tag),
        }
    }
}

fn matches_wildcards(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inside.and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1))).is_some()
}

#[test]
fn a_name_matches_only_its_own_agents() {
    for (name, own, other) in [
        ("db/0", "unit-db-0", "unit-db-01"),
        ("db", "unit-db-10", "unit-db-router-0"),
        ("db", "application-db", "unit-db-2x-0"),
        ("db/*", "unit-db-0", "unit-db-router-0"),
        ("3/lxd/0", "machine-3-lxd-0", "machine-3"),
        ("machine-*", "machine-3", "unit-machine-0"),
        ("unit-*-router-*", "unit-db-router-0", "unit-router-0"),
        ("unit-db-0", "unit-db-0", "unit-db-1"),
        ("application-server", "unit-application-server-0", "application-server"),
    ] {
        let entities = Entities::parse(name).unwrap();
        assert!(entities.contain(own) && !entities.contain(other), "{name}");
        assert!(entities.patterns().iter().any(|pattern| matches_wildcards(pattern, own)), "{name}");
    }
}
