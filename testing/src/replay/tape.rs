//! Which recorded entry answers a request.
//!
//! Tasks interleave differently and poll more or less often each time, so the file's order is not demanded. What is
//! kept is cause and effect: no read or event is answered with what the controller said after a write that the
//! program has yet to make.

use std::collections::BTreeSet;

use serde_json::Value;

use super::difference;
use super::entry::{Asked, Entry, Kind};

/// How many differences, or entries, an error lists.
const LISTED: usize = 10;

pub(super) struct Tape {
    entries: Vec<Entry>,
    used: Vec<bool>,
    /// Indices, kept apart so that each line of a long log does not cost a search of the whole tape.
    unmade_writes: BTreeSet<usize>,
    /// By socket and index.
    unheard_events: BTreeSet<(u32, usize)>,
    pub ignored: Vec<String>,
    /// The first divergence. After it, every request fails with it.
    pub divergence: Option<String>,
}

pub(super) enum Choice {
    Entry(usize),
    /// The answer comes after a write that has not been made. It holds what to say if that never is.
    Later(String),
    /// A watcher or stream that said nothing more.
    Silence,
    Diverged(String),
}

impl Tape {
    pub fn new(entries: Vec<Entry>) -> Self {
        let of_kind = |kind| entries.iter().enumerate().filter(move |(_, entry)| entry.kind == kind);
        Self {
            used: vec![false; entries.len()],
            unmade_writes: of_kind(Kind::Write).map(|(index, _)| index).collect(),
            unheard_events: of_kind(Kind::Event).map(|(index, entry)| (entry.socket, index)).collect(),
            entries,
            ignored: Vec::new(),
            divergence: None,
        }
    }

    pub fn take(&mut self, index: usize) -> Entry {
        self.used[index] = true;
        self.unmade_writes.remove(&index);
        self.unheard_events.remove(&(self.entries[index].socket, index));
        self.entries[index].clone()
    }

    /// `sockets` are the recorded ones whose writes this socket has made, and so whose watchers it has.
    pub fn choose(&self, kind: &Kind, asked: &Asked, sockets: &BTreeSet<u32>) -> Choice {
        if let Some(divergence) = &self.divergence {
            return Choice::Diverged(divergence.clone());
        }
        if *kind == Kind::Login {
            return self.choose_login(asked);
        }
        if *kind == Kind::Event {
            return self.choose_event(asked, sockets);
        }
        let same = self.find(|entry| entry.kind != Kind::Event && self.is_same(entry, asked));
        // The file says what is a read, since a later release may mark more methods as such.
        match same.collect::<Vec<_>>()[..] {
            [] => Choice::Diverged(self.explain_unknown(asked)),
            ref reads @ [first, ..] if self.entries[first].kind == Kind::Read => self.choose_read(asked, reads),
            ref writes => match writes.iter().find(|&&index| !self.used[index]) {
                Some(&index) => Choice::Entry(index),
                None => Choice::Diverged(format!("{asked} was made more often than the {} recorded", writes.len())),
            },
        }
    }

    /// Returns whether the latest stream that was opened at this path had not ended when the recording was saved.
    pub fn has_quiet_stream(&self, asked: &Asked) -> bool {
        let opened = self.find(|entry| entry.kind == Kind::Write && entry.request.path == asked.path);
        opened.filter(|&index| self.used[index]).last().is_some_and(|index| {
            let mut events = self.entries.iter().filter(|entry| entry.socket == self.entries[index].socket);
            events.all(|entry| entry.ended.is_none() && entry.failure.is_none())
        })
    }

    fn choose_event(&self, asked: &Asked, sockets: &BTreeSet<u32>) -> Choice {
        let first_on = |&socket: &u32| {
            let due = self.unheard_events.range((socket, 0)..(socket, self.next_write()));
            due.map(|&(_, index)| index).find(|&index| self.is_same(&self.entries[index], asked))
        };
        sockets.iter().filter_map(first_on).min().map_or(Choice::Silence, Choice::Entry)
    }

    fn choose_login(&self, asked: &Asked) -> Choice {
        let user = |asked: &Asked| asked.params.as_ref().and_then(|params| params.get("auth-tag").cloned());
        let mut logins: Vec<_> =
            self.find(|entry| entry.kind == Kind::Login && entry.request.model == asked.model).collect();
        let is_same_user = |&index: &usize| user(&self.entries[index].request) == user(asked);
        if logins.iter().any(is_same_user) {
            logins.retain(is_same_user);
        }
        self.next_or_last(&logins).unwrap_or_else(|| {
            let place =
                |asked: &Asked| asked.model.as_ref().map_or("the controller".into(), |uuid| format!("model {uuid}"));
            let logins = self.entries.iter().filter(|entry| entry.kind == Kind::Login);
            let places: BTreeSet<_> = logins.map(|entry| place(&entry.request)).collect();
            Choice::Diverged(format!("no login to {} was recorded; there is one to:{}", place(asked), list(places)))
        })
    }

    fn choose_read(&self, asked: &Asked, reads: &[usize]) -> Choice {
        let end = self.next_write();
        let last_write = self.find(|entry| entry.kind == Kind::Write).take_while(|&index| index < end).last();
        let is_current = |index: &usize| *index < end && Some(*index) > last_write;
        let current: Vec<_> = reads.iter().copied().filter(is_current).collect();
        self.next_or_last(&current).unwrap_or_else(|| match last_write {
            Some(write) if reads.iter().all(|&index| index < write) => {
                Choice::Diverged(format!("{asked} was recorded only before {}", self.name(write)))
            }
            _ => Choice::Later(format!("{asked} was recorded after {}, which has not been made", self.name(end))),
        })
    }

    fn next_or_last(&self, indices: &[usize]) -> Option<Choice> {
        indices.iter().find(|&&index| !self.used[index]).or(indices.last()).copied().map(Choice::Entry)
    }

    fn explain_unknown(&self, asked: &Asked) -> String {
        let similar = self.find(|entry| entry.kind != Kind::Event && entry.request.has_method_of(asked));
        let differences =
            similar.map(|index| (difference::between(&self.entries[index].request, asked, &self.ignored), index));
        if let Some((lines, index)) = differences.min_by_key(|(lines, index)| (self.used[*index], lines.len())) {
            return format!("{asked} differs from {}:{}", self.name(index), list(lines));
        }
        let params = difference::shown(asked.params.as_ref().unwrap_or(&Value::Null));
        format!("{asked} with {params} was not recorded; what is left to make is:{}", list(self.left_out()))
    }

    /// Returns the writes that were not made, and the reads that were not made even once.
    pub fn left_out(&self) -> Vec<String> {
        let is_made = |index: usize| match self.entries[index].kind {
            _ if self.used[index] => true,
            Kind::Write => false,
            Kind::Read => {
                self.find(|entry| self.is_same(entry, &self.entries[index].request)).any(|twin| self.used[twin])
            }
            _ => true,
        };
        (0..self.entries.len()).filter(|&index| !is_made(index)).map(|index| self.name(index)).collect()
    }

    /// Returns the first write that has not been made, or the end.
    fn next_write(&self) -> usize {
        self.unmade_writes.first().copied().unwrap_or(self.entries.len())
    }

    fn find(&self, wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = usize> {
        (0..self.entries.len()).filter(move |&index| wanted(&self.entries[index]))
    }

    fn is_same(&self, entry: &Entry, asked: &Asked) -> bool {
        entry.request == *asked
            || entry.request.has_method_of(asked)
                && difference::between(&entry.request, asked, &self.ignored).is_empty()
    }

    fn name(&self, index: usize) -> String {
        format!("entry {}, {}", index + 1, self.entries[index].request)
    }
}

/// Each item on an indented line of its own.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let mut lines: Vec<_> = items.into_iter().collect();
    match lines.len() {
        0 => return " nothing".to_owned(),
        1..=LISTED => {}
        count => drop(lines.splice(LISTED.., [format!("and {} more", count - LISTED)])),
    }
    format!("\n  {}", lines.join("\n  "))
}
