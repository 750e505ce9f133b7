//! What a temporary model looked like when its test failed.

use std::fmt;
use std::time::Duration;

use futures_util::TryStreamExt;
use juju_api_transport::rt::timeout;

use super::Controller;
use crate::model::logs::{DebugLog, LogRecord};
use crate::tags::ModelTag;
use crate::types::{DetailedStatus, FullStatus};
use crate::{Error, ErrorKind, Result};

const LOG_LINES: u32 = 100;
const TIME_TO_CAPTURE: Duration = Duration::from_secs(60);

/// A [temporary model](Controller::with_temporary_model) just after its work failed. It prints for a person to read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelReport {
    /// The model's name.
    pub name: String,
    /// Its status, or why that could not be read.
    pub status: Result<FullStatus>,
    /// The last 100 records of its log, or why they could not be read.
    pub log: Result<Vec<LogRecord>>,
}

impl ModelReport {
    pub(super) async fn capture(controller: &Controller, tag: &ModelTag, name: &str) -> Self {
        // The work may have closed the connection that it was given.
        let model = in_time(controller.open_model(tag.id())).await;
        let status = in_time(async { model.clone()?.status().await });
        let log = in_time(async {
            model.clone()?.debug_log(DebugLog::new().lines(LOG_LINES).no_tail()).await?.try_collect().await
        });
        let (status, log) = tokio::join!(status, log);
        Self { name: name.to_owned(), status, log }
    }
}

async fn in_time<T>(step: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| Error::msg(ErrorKind::Timeout, format!("no answer within {TIME_TO_CAPTURE:?}"));
    timeout(TIME_TO_CAPTURE, step).await.map_err(late)?
}

impl fmt::Display for ModelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Status of the model {}:", self.name)?;
        match &self.status {
            Ok(status) => write_status(f, status)?,
            Err(error) => writeln!(f, "  not read: {error}")?,
        }
        write!(f, "End of its log:")?;
        match &self.log {
            Ok(records) => records.iter().try_for_each(|record| write!(f, "\n  {record}")),
            Err(error) => write!(f, "\n  not read: {error}"),
        }
    }
}

fn write_status(f: &mut fmt::Formatter<'_>, status: &FullStatus) -> fmt::Result {
    let words = |detail: &DetailedStatus| match detail.info.as_str() {
        "" => detail.status.to_string(),
        info => format!("{} ({info})", detail.status),
    };
    for (name, application) in &status.applications {
        writeln!(f, "  application {name}: {}", words(&application.status))?;
    }
    for (name, unit) in status.units() {
        writeln!(f, "  unit {name}: {}, agent {}", words(&unit.workload_status), words(&unit.agent_status))?;
    }
    for (id, machine) in status.machines() {
        writeln!(f, "  machine {id}: {}, agent {}", words(&machine.instance_status), words(&machine.agent_status))?;
    }
    Ok(())
}
