//! A snapshot as tables.

use juju_api::types::{Status, Text};
use juju_api::{ModelSnapshot, StatusSnapshot};
use web_sys::Element;

use crate::dom::{Build, html};

/// Returns the class that colours a status.
pub fn tone(status: &StatusSnapshot) -> &'static str {
    match status.status {
        Status::Active | Status::Idle | Status::Started | Status::Running => "good",
        Status::Error | Status::Blocked | Status::Lost | Status::Down => "bad",
        _ => "waiting",
    }
}

pub fn tables(model: &ModelSnapshot) -> [Element; 4] {
    let applications = model.applications().map(|it| {
        let units = model.units_of(&it.name).count().to_string();
        [cell(&it.name), status(&it.status), cell(&units), cell(&it.charm), cell(&it.status.message)]
    });
    let units = model.units().map(|it| {
        let (machine, address) = (optional(&it.machine), optional(&it.address));
        [cell(&it.name), status(&it.workload), status(&it.agent), machine, address, cell(&it.workload.message)]
    });
    let machines =
        model.machines().map(|it| [cell(&it.id), status(&it.agent), optional(&it.instance_id), status(&it.instance)]);
    let relations = model.relations().map(|it| [cell(&it.key), cell(&it.interface)]);
    [
        table(["Application", "Status", "Units", "Charm", "Message"], applications),
        table(["Unit", "Workload", "Agent", "Machine", "Address", "Message"], units),
        table(["Machine", "Agent", "Instance", "Status"], machines),
        table(["Relation", "Interface"], relations),
    ]
}

fn table<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [Element; N]>) -> Element {
    let head = head.map(|title| html("th").text(title));
    let rows = [head].into_iter().chain(rows).map(|cells| html("tr").containing(cells));
    html("section").containing([html("table").containing(rows)])
}

fn cell(text: &str) -> Element {
    html("td").text(text)
}

fn optional(text: &Option<Text>) -> Element {
    cell(text.as_deref().unwrap_or_default())
}

fn status(status: &StatusSnapshot) -> Element {
    html("td").containing([html("span").attribute("class", tone(status)).text(status.status.as_str())])
}
