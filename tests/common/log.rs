//! Captures what `tracing` is given.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

/// Every span and event of the process, a line each.
#[derive(Clone)]
pub struct Log {
    level: Level,
    text: Arc<Mutex<String>>,
}

impl Log {
    pub fn capture(level: Level) -> Self {
        let log = Self { level, text: Arc::default() };
        tracing::subscriber::set_global_default(log.clone()).unwrap();
        log
    }

    pub fn text(&self) -> String {
        self.text.lock().unwrap().clone()
    }

    pub fn add(&self, value: &dyn Debug) {
        writeln!(self.text.lock().unwrap(), "{value:?} {value:#?}").unwrap();
    }

    fn line(&self, name: &str, record: impl FnOnce(&mut dyn tracing::field::Visit)) {
        let mut line = name.to_owned();
        record(&mut |field: &Field, value: &dyn Debug| write!(line, " {field}={value:?}").unwrap());
        writeln!(self.text.lock().unwrap(), "{line}").unwrap();
    }
}

impl Subscriber for Log {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        *metadata.level() <= self.level
    }

    fn new_span(&self, span: &Attributes<'_>) -> Id {
        self.line(span.metadata().name(), |visitor| span.record(visitor));
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, values: &Record<'_>) {
        self.line("recorded", |visitor| values.record(visitor));
    }

    fn event(&self, event: &Event<'_>) {
        self.line(event.metadata().target(), |visitor| event.record(visitor));
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
