//! Remembers how far a log has been read, so that a new socket can continue from there.
//!
//! Records have no ids, and reach the controller out of order, since each agent sends its own in batches. So a log
//! resumes well before its last record, and what each agent had sent already is skipped.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use super::LogRecord;
use super::options::Start;
use crate::tags::Tag;
use crate::types::Timestamp;

/// How late a record may arrive, or how far an agent's clock may lag, without being lost in a resumption.
const OVERLAP: Duration = Duration::from_secs(600);

pub(super) struct Cursor {
    start: Start,
    /// The time and hash of the first record of a log that began some lines back.
    first: Option<(Timestamp, u64)>,
    last: Option<Timestamp>,
    read: HashMap<Tag, Position>,
    /// What the current socket sends again.
    to_skip: HashMap<Tag, Position>,
    /// Whether the current socket has yet to reach the first record.
    is_before_first: bool,
    hasher: RandomState,
}

/// The latest time of one agent's records, and how many with each hash have that time.
#[derive(Clone, Default)]
struct Position {
    time: Timestamp,
    counts: HashMap<u64, u32>,
}

impl Cursor {
    pub fn new(start: Start) -> Self {
        let (read, to_skip) = Default::default();
        Self { start, first: None, last: None, read, to_skip, is_before_first: false, hasher: RandomState::new() }
    }

    /// Notes a record, and returns whether it is new.
    pub fn advance(&mut self, record: &LogRecord) -> bool {
        let (time, hash) = (record.time, self.hasher.hash_one((&record.entity, &record.module, &record.message)));
        self.is_before_first &= self.first.is_some_and(|first| time == first.0 && hash != first.1);
        if self.is_before_first || self.to_skip.get_mut(&record.entity).is_some_and(|sent| sent.take(time, hash)) {
            return false;
        }
        if let Start::Lines(_) = self.start {
            self.first.get_or_insert((time, hash));
        }
        self.last = Some(time);
        self.read.entry(record.entity.clone()).or_default().add(time, hash);
        true
    }

    /// Returns where a new socket should begin, and prepares to skip what it will repeat.
    pub fn resume(&mut self) -> Start {
        self.to_skip.clone_from(&self.read);
        let earliest = match self.start {
            Start::Since(time) => Some(time),
            _ => self.first.map(|(time, _)| time),
        };
        let overlap = self.last.and_then(|last| SystemTime::from(last).checked_sub(OVERLAP)).map(Timestamp::from);
        self.is_before_first = earliest >= overlap;
        // With no record so far the log was empty, so all that it has now is new.
        earliest.max(overlap).map_or(Start::Oldest, Start::Since)
    }
}

impl Position {
    fn add(&mut self, time: Timestamp, hash: u64) {
        if time > self.time || self.counts.is_empty() {
            self.time = time;
            self.counts.clear();
        }
        if time == self.time {
            *self.counts.entry(hash).or_default() += 1;
        }
    }

    /// Returns whether a record lies at or before this position. One at the position is counted off.
    fn take(&mut self, time: Timestamp, hash: u64) -> bool {
        match self.counts.get_mut(&hash).filter(|count| time == self.time && **count > 0) {
            Some(count) => {
                *count -= 1;
                true
            }
            None => time < self.time,
        }
    }
}

#[test]
fn a_resumed_log_loses_and_repeats_nothing() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..300 {
        // Three agents with clocks of their own, and many records that are alike or simultaneous.
        let mut clocks = [1000, 1030, 1060];
        let log: Vec<_> = (0..60)
            .map(|_| {
                let agent = random.usize(..3);
                clocks[agent] += random.u64(..2) * random.u64(..20);
                let time = (SystemTime::UNIX_EPOCH + Duration::from_secs(clocks[agent])).into();
                let entity = format!("machine-{agent}").parse().unwrap();
                LogRecord { entity, time, message: random.u8(..2).to_string().into(), ..LogRecord::default() }
            })
            .collect();
        let (mut cursor, mut start, mut read) = (Cursor::new(Start::Oldest), Start::Oldest, Vec::new());
        for cut in [random.usize(..20), random.usize(20..40), 60] {
            let sent = log[..cut].iter().filter(|record| !matches!(start, Start::Since(time) if record.time < time));
            read.extend(sent.filter(|record| cursor.advance(record)).cloned());
            start = cursor.resume();
        }
        assert_eq!(read, log);
    }
}
