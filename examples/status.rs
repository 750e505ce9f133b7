//! Prints a model's status, finding the model as `juju status` does.
//!
//! `cargo run --example status -- [-m MODEL] [--demo] [--json]`

mod support;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use juju_api::types::{FullStatus, MachineStatus, Map, UnitStatus};

/// Prints a model's status.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    target: support::Target,
    /// Prints the reply as wire JSON.
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    support::run(run(Args::parse()))
}

async fn run(args: Args) -> support::Outcome {
    let session = args.target.open().await?;
    let model = session.model().await?;
    let status = model.status().await?;
    model.connection().close().await;

    let text = if args.json { serde_json::to_string_pretty(&status)? } else { tables(&status) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

type Table = Vec<Vec<String>>;

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

fn tables(status: &FullStatus) -> String {
    let model = &status.model;
    let place = format!("{}/{}", model.cloud_tag.id(), model.region);
    let state = &model.model_status;
    let summary = vec![
        row!["Model", "Cloud/Region", "Version", "Status", "Message"],
        row![model.name, place.trim_end_matches('/'), model.version, state.status, state.info],
    ];

    let mut remotes = vec![row!["SAAS", "Status", "URL"]];
    for (name, remote) in &status.remote_applications {
        remotes.push(row![name, remote.status.status, remote.offer_url]);
    }

    let mut applications = vec![row!["App", "Version", "Status", "Charm", "Channel", "Exposed", "Message"]];
    let mut units = vec![row!["Unit", "Workload", "Agent", "Machine", "Address", "Ports", "Message"]];
    for (name, app) in &status.applications {
        let (state, exposed) = (&app.status, if app.exposed { "yes" } else { "no" });
        applications.push(row![
            name,
            app.workload_version,
            state.status,
            app.charm,
            app.charm_channel,
            exposed,
            state.info
        ]);
        add_units(&mut units, &app.units, "");
    }

    let mut machines = vec![row!["Machine", "State", "Address", "Inst id", "Base", "Message"]];
    add_machines(&mut machines, &status.machines);

    let tables = [summary, remotes, applications, units, machines];
    let filled = tables.iter().filter(|table| table.len() > 1);
    filled.map(align).collect::<Vec<_>>().join("\n\n")
}

fn add_units(table: &mut Table, units: &Map<UnitStatus>, indent: &str) {
    for (name, unit) in in_number_order(units) {
        let name = format!("{indent}{name}{}", if unit.leader { "*" } else { "" });
        let address = if unit.public_address.is_empty() { &unit.address } else { &unit.public_address };
        let (workload, agent) = (&unit.workload_status, &unit.agent_status);
        let ports = unit.opened_ports.join(",");
        table.push(row![name, workload.status, agent.status, unit.machine, address, ports, workload.info]);
        add_units(table, &unit.subordinates, "  ");
    }
}

fn add_machines(table: &mut Table, machines: &Map<MachineStatus>) {
    for (id, machine) in in_number_order(machines) {
        // Juju 2 has a series where later releases have a base.
        let base = if machine.series.is_empty() { machine.base.to_string() } else { machine.series.to_string() };
        let (agent, instance) = (&machine.agent_status, &machine.instance_status);
        table.push(row![id, agent.status, machine.dns_name, machine.instance_id, base, instance.info]);
        add_machines(table, &machine.containers);
    }
}

/// Puts `db/2` before `db/10`.
fn in_number_order<T>(map: &Map<T>) -> Vec<(&str, &T)> {
    let mut entries: Vec<_> = map.iter().map(|(name, value)| (name.as_str(), value)).collect();
    entries.sort_by_key(|(name, _)| (name.trim_end_matches(char::is_numeric), name.len(), *name));
    entries
}

fn align(table: &Table) -> String {
    let width = |column: usize| table.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..table[0].len()).filter_map(width).collect();
    let lines = table.iter().map(|row| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width - cell.chars().count() + 2));
        // A charm's message may hold line breaks and terminal escapes.
        cells.collect::<String>().trim_end().replace(char::is_control, " ")
    });
    lines.collect::<Vec<_>>().join("\n")
}
