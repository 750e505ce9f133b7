//! A controller's snapshot in Prometheus's text format.

use std::collections::BTreeMap;

use juju_api::ControllerSnapshot;

const GAUGES: [(&str, &str); 6] = [
    ("juju_up", "Whether the list of models is current."),
    ("juju_model_up", "Whether the model's state is current. If not, it has no other series."),
    ("juju_applications", "Applications, by status."),
    ("juju_units", "Units, by application and status."),
    ("juju_machines", "Machines and containers, by status."),
    ("juju_relations", "Relations."),
];

pub fn render(controller: &ControllerSnapshot) -> String {
    let mut series: BTreeMap<&str, BTreeMap<String, usize>> = BTreeMap::new();
    let mut add = |gauge, labels: &[(&str, &str)], amount: usize| {
        let labels: Vec<_> = labels.iter().map(|(name, value)| format!("{name}=\"{}\"", escape(value))).collect();
        *series.entry(gauge).or_default().entry(labels.join(",")).or_default() += amount;
    };

    add("juju_up", &[], usize::from(!controller.is_stale()));
    for (identity, state) in controller.models() {
        let name = identity.to_string();
        let model = ("model", name.as_str());
        add("juju_model_up", &[model, ("uuid", identity.tag.id())], usize::from(!state.is_stale()));
        // A gap in a graph is more honest than a frozen line.
        if state.is_stale() {
            continue;
        }
        for application in state.applications() {
            add("juju_applications", &[model, ("status", application.status.status.as_str())], 1);
        }
        for unit in state.units() {
            let (workload, agent) =
                (("workload", unit.workload.status.as_str()), ("agent", unit.agent.status.as_str()));
            add("juju_units", &[model, ("application", unit.application()), workload, agent], 1);
        }
        for machine in state.machines() {
            let (agent, instance) = (machine.agent.status.as_str(), machine.instance.status.as_str());
            add("juju_machines", &[model, ("agent", agent), ("instance", instance)], 1);
        }
        add("juju_relations", &[model], state.relations().count());
    }

    let mut text = String::new();
    for (gauge, help) in GAUGES {
        text += &format!("# HELP {gauge} {help}\n# TYPE {gauge} gauge\n");
        for (labels, value) in series.remove(gauge).unwrap_or_default() {
            let labels = if labels.is_empty() { labels } else { format!("{{{labels}}}") };
            text += &format!("{gauge}{labels} {value}\n");
        }
    }
    text
}

fn escape(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n")
}
