//! Replies of any size, with the keys, their order and the kinds of value that Juju 3.6 sends.

use std::collections::BTreeMap;

/// How many deltas a reply of [`changes`] has.
pub const BATCH: usize = 500;
const UNITS_PER_APPLICATION: usize = 50;
const BASE: &str = r#"{"name":"ubuntu","channel":"22.04/stable"}"#;
const MODEL_UUID: &str = r#""model-uuid":"5f6ab2c1-7d3e-4a90-8b41-c2d9e0f1a3b7""#;

/// A `FullStatus` of this many active units, each on a machine of its own.
pub fn status(units: usize) -> String {
    let machines = object((0..units).map(|index| (index.to_string(), machine_status(index))));
    let starts = || (0..units).step_by(UNITS_PER_APPLICATION);
    let applications = object(starts().map(|first| {
        let units = object((first..units.min(first + UNITS_PER_APPLICATION)).map(|i| (unit(i), unit_status(i))));
        (application(first), application_status(first, &units))
    }));
    let relations = list(starts().map(relation_status));
    let available = detailed("available", "", "", 0);
    format!(
        r#"{{"model":{{"name":"fleet","type":"iaas","cloud-tag":"cloud-localhost","region":"localhost","version":"3.6.11","available-version":"","model-status":{available},"meter-status":{{"color":"","message":""}},"sla":"unsupported"}},"machines":{machines},"applications":{applications},"remote-applications":{{}},"offers":{{}},"relations":{relations},"controller-timestamp":"{}","branches":{{}}}}"#,
        time(0)
    )
}

/// A watcher's first reply for the model that [`status`] describes.
pub fn snapshot(units: usize) -> String {
    let applications = (0..units).step_by(UNITS_PER_APPLICATION).map(application_delta);
    let rest = (0..units).flat_map(|index| [machine_delta(index, 0), unit_delta(index, 0)]);
    format!(r#"{{"deltas":{}}}"#, list(applications.chain(rest)))
}

/// A later reply, four fifths of it about active units. Each `round` changes their times.
pub fn changes(round: usize) -> String {
    let delta = |index| match index % 10 {
        0 => machine_delta(index, round),
        5 => application_delta(index),
        _ => unit_delta(index, round),
    };
    format!(r#"{{"deltas":{}}}"#, list((0..BATCH).map(delta)))
}

/// Go writes a map's keys in order.
fn object(entries: impl Iterator<Item = (String, String)>) -> String {
    let sorted: BTreeMap<_, _> = entries.collect();
    format!("{{{}}}", sorted.iter().map(|(key, value)| format!(r#""{key}":{value}"#)).collect::<Vec<_>>().join(","))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn application(index: usize) -> String {
    format!("postgresql-a{}", index / UNITS_PER_APPLICATION)
}

fn unit(index: usize) -> String {
    format!("{}/{}", application(index), index % UNITS_PER_APPLICATION)
}

fn address(index: usize) -> String {
    format!("10.{}.{}.{}", 140 + (index >> 16), (index >> 8) & 255, index & 255)
}

fn time(seed: usize) -> String {
    let (day, minute, second) = (1 + seed % 28, seed % 60, seed / 60 % 60);
    format!("2025-11-{day:02}T09:{minute:02}:{second:02}.{:09}Z", seed.wrapping_mul(7_919_993) % 1_000_000_000)
}

/// Messages are empty, short or long.
fn message(index: usize) -> &'static str {
    ["", "Primary", "Unit is ready, replicating from the primary"][index % 3]
}

fn detailed(status: &str, info: &str, version: &str, seed: usize) -> String {
    let since = time(seed);
    format!(
        r#"{{"status":"{status}","info":"{info}","data":{{}},"since":"{since}","kind":"","version":"{version}","life":""}}"#
    )
}

fn machine_status(index: usize) -> String {
    let agent = detailed("started", "", "3.6.11", index);
    let instance = detailed("running", "Running", "", index + 1);
    let modification = detailed("applied", "", "", index + 2);
    let (ip, [.., high, middle, low]) = (address(index), index.to_be_bytes());
    format!(
        r#"{{"agent-status":{agent},"instance-status":{instance},"modification-status":{modification},"hostname":"juju-f1a3b7-{index}","dns-name":"{ip}","ip-addresses":["{ip}"],"instance-id":"juju-f1a3b7-{index}","display-name":"","base":{BASE},"id":"{index}","network-interfaces":{{"eth0":{{"ip-addresses":["{ip}"],"mac-address":"00:16:3e:{high:02x}:{middle:02x}:{low:02x}","gateway":"10.140.0.1","space":"alpha","is-up":true}}}},"containers":{{}},"constraints":"arch=amd64","hardware":"arch=amd64 cores=4 mem=8192M virt-type=container","jobs":["JobHostUnits"],"has-vote":false,"wants-vote":false}}"#
    )
}

fn unit_status(index: usize) -> String {
    let (agent, workload) = (detailed("idle", "", "3.6.11", index), detailed("active", message(index), "", index + 1));
    let leader = if index.is_multiple_of(UNITS_PER_APPLICATION) { r#","leader":true"# } else { "" };
    let ip = address(index);
    format!(
        r#"{{"agent-status":{agent},"workload-status":{workload},"workload-version":"14.12","machine":"{index}","opened-ports":["5432/tcp"],"public-address":"{ip}","charm":"","subordinates":null{leader}}}"#
    )
}

fn application_status(index: usize, units: &str) -> String {
    let (name, status) = (application(index), detailed("active", "", "", index));
    format!(
        r#"{{"charm":"ch:amd64/postgresql-468","charm-version":"","charm-profile":"","charm-channel":"14/stable","charm-rev":468,"base":{BASE},"exposed":false,"life":"","relations":{{"peers":["{name}"]}},"can-upgrade-to":"","subordinate-to":[],"units":{units},"meter-statuses":null,"status":{status},"workload-version":"14.12","endpoint-bindings":{{"":"alpha","database":"alpha","peers":"alpha"}},"public-address":""}}"#
    )
}

fn relation_status(index: usize) -> String {
    let (name, status) = (application(index), detailed("joined", "", "", index));
    format!(
        r#"{{"id":{index},"key":"{name}:peers","interface":"peers","scope":"global","endpoints":[{{"application":"{name}","name":"peers","role":"peer","subordinate":false}}],"status":{status}}}"#
    )
}

fn current(status: &str, message: &str, version: &str, seed: usize) -> String {
    format!(r#"{{"current":"{status}","message":"{message}","since":"{}","version":"{version}"}}"#, time(seed))
}

fn unit_delta(index: usize, round: usize) -> String {
    let (name, application, ip) = (unit(index), application(index), address(index));
    let workload = current("active", message(index), "", index + round);
    let agent = current("idle", "", "3.6.11", index + round + 1);
    format!(
        r#"["unit","change",{{{MODEL_UUID},"name":"{name}","application":"{application}","base":"ubuntu@22.04","charm-url":"ch:amd64/postgresql-468","life":"alive","public-address":"{ip}","private-address":"{ip}","machine-id":"{index}","ports":[{{"protocol":"tcp","number":5432}}],"port-ranges":[{{"from-port":5432,"to-port":5432,"protocol":"tcp"}}],"principal":"","subordinate":false,"workload-status":{workload},"agent-status":{agent}}}]"#
    )
}

fn machine_delta(index: usize, round: usize) -> String {
    let agent = current("started", "", "3.6.11", index + round);
    let (instance, ip) = (current("running", "Running", "", index), address(index));
    format!(
        r#"["machine","change",{{{MODEL_UUID},"id":"{index}","instance-id":"juju-f1a3b7-{index}","agent-status":{agent},"instance-status":{instance},"life":"alive","base":"ubuntu@22.04","container-type":"","supported-containers":["lxd"],"supported-containers-known":true,"hardware-characteristics":{{"arch":"amd64","mem":8192,"cpu-cores":4}},"jobs":["JobHostUnits"],"addresses":[{{"value":"{ip}","type":"ipv4","scope":"local-cloud"}}],"has-vote":false,"wants-vote":false,"hostname":"juju-f1a3b7-{index}"}}]"#
    )
}

fn application_delta(index: usize) -> String {
    let (name, status) = (application(index), current("active", "", "", index));
    format!(
        r#"["application","change",{{{MODEL_UUID},"name":"{name}","exposed":false,"charm-url":"ch:amd64/postgresql-468","owner-tag":"","life":"alive","min-units":0,"constraints":{{"arch":"amd64"}},"subordinate":false,"status":{status},"workload-version":"14.12"}}]"#
    )
}
