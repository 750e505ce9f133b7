//! Prints a plan as a diff: `+` adds, `~` changes and `-` removes.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::Plan;
use super::step::{CharmVersion, HIDDEN, OptionChange, Step};
use crate::error::some_of;
use crate::types::Value;

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_plan(f, self, false)
    }
}

pub(super) fn write_plan(f: &mut Formatter<'_>, plan: &Plan, reveals: bool) -> fmt::Result {
    plan.warnings().iter().try_for_each(|warning| writeln!(f, "warning: {warning}"))?;
    if !plan.kept().is_empty() {
        writeln!(f, "kept, though not in the bundle; pruning would do this:")?;
        plan.kept().iter().try_for_each(|step| write_step(f, step, "    ", reveals))?;
    }
    plan.steps().iter().try_for_each(|step| write_step(f, step, "", reveals))?;
    match plan.steps().len() {
        0 => f.write_str("no changes"),
        1 => f.write_str("1 change"),
        count => write!(f, "{count} changes"),
    }
}

fn write_step(f: &mut Formatter<'_>, step: &Step, indent: &str, reveals: bool) -> fmt::Result {
    writeln!(f, "{indent}{step}")?;
    details(step, reveals).iter().try_for_each(|line| writeln!(f, "{indent}    {line}"))
}

fn details(step: &Step, reveals: bool) -> Vec<String> {
    let changes = |options: &[OptionChange]| options.iter().map(|it| option(it, reveals)).collect::<Vec<_>>();
    let each = |what: &str, entries: &BTreeMap<String, String>| {
        entries.iter().map(|(name, value)| format!("{what} {}: {value}", endpoint(name))).collect::<Vec<_>>()
    };
    match step {
        Step::Deploy { options, constraints, storage, devices, bindings, resources, .. } => {
            let constraints = Vec::from_iter((!constraints.is_empty()).then(|| format!("constraints: {constraints}")));
            let maps = [each("storage", storage), each("device", devices), each("bind", bindings)].concat();
            [changes(options), constraints, maps, each("resource", resources)].concat()
        }
        Step::Configure { options, .. } => changes(options),
        Step::SetResources { resources, .. } => each("resource", resources),
        Step::Bind { bindings, .. } => each("bind", bindings),
        _ => Vec::new(),
    }
}

fn option(change: &OptionChange, reveals: bool) -> String {
    let show = |value: &Value| match value {
        Value::Null => "the default".to_owned(),
        _ if change.hides(value) && !reveals => HIDDEN.to_owned(),
        _ => value.to_string(),
    };
    let key = change.key.escape_debug();
    match &change.from {
        Value::Null => format!("{key}: {}", show(&change.to)),
        from => format!("{key}: {} -> {}", show(from), show(&change.to)),
    }
}

fn endpoint(name: &str) -> String {
    if name.is_empty() { "all endpoints".to_owned() } else { name.escape_debug().to_string() }
}

/// Returns the text with a prefix, or nothing if there is no text.
fn clause(prefix: &str, text: Option<impl Display>) -> String {
    let text = text.map(|text| text.to_string()).filter(|text| !text.is_empty());
    text.map(|text| format!("{prefix}{text}")).unwrap_or_default()
}

impl Display for CharmVersion {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.name, clause(" ", self.channel.as_ref()), clause(" revision ", self.revision))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let storage = |is_destroyed: &bool| if *is_destroyed { ", destroying its storage" } else { "" };
        let or_none = |text: &str| if text.is_empty() { "none".to_owned() } else { text.to_owned() };
        let line = match self {
            Self::AddCharm { charm } => format!("+ charm {charm}"),
            Self::Deploy { application, charm, base, scale, .. } => {
                format!("+ application {application}: {charm} on {base}{}", clause(", scale ", *scale))
            }
            Self::Refresh { application, from, to } => format!("~ charm of {application}: {from} -> {to}"),
            Self::SetResources { application, .. } => format!("~ resources of {application}"),
            Self::Configure { application, .. } => format!("~ options of {application}"),
            Self::SetConstraints { application, from, to } => {
                format!("~ constraints of {application}: {} -> {}", or_none(from), or_none(to))
            }
            Self::Bind { application, .. } => format!("~ bindings of {application}"),
            Self::Expose { application, endpoint: name, cidrs, spaces } => {
                format!("+ expose {} of {application} to {}", endpoint(name), [&cidrs[..], spaces].concat().join(", "))
            }
            Self::Unexpose { application, endpoints } => {
                let endpoints: Vec<_> = endpoints.iter().map(|name| endpoint(name)).collect();
                format!("- expose {} of {application}", endpoints.join(", "))
            }
            Self::Annotate { application, keys } => format!("~ annotations of {application}: {}", some_of(keys)),
            Self::AddMachine { machine, in_bundle, container, host, base, constraints } => {
                let what = match (container, host.as_deref()) {
                    (Some(kind), host) => format!("{kind} container {machine} on {}", host.unwrap_or("a new machine")),
                    (None, _) => format!("machine {machine}{}", clause(" for the bundle's machine ", *in_bundle)),
                };
                format!("+ {what}{}{}", clause(", ", base.as_ref()), clause(", ", Some(constraints)))
            }
            Self::AnnotateMachine { machine, keys, .. } => {
                format!("~ annotations of machine {machine}: {}", some_of(keys))
            }
            Self::AddUnit { application, machine, is_placed: true } => format!("+ unit of {application} on {machine}"),
            Self::AddUnit { application, machine, .. } => {
                format!("+ unit of {application} on its own machine {machine}")
            }
            Self::Scale { application, from, to } => format!("~ scale of {application}: {from} -> {to}"),
            Self::Integrate { ends: [one, other] } => format!("+ relation {one} {other}"),
            Self::Offer { offer, application, endpoints, exists } => {
                format!("{} offer {offer}: {application}:{}", if *exists { '~' } else { '+' }, endpoints.join(","))
            }
            Self::Grant { offer, user, access } => format!("+ {access} access to the offer {offer} for {user}"),
            Self::Consume { name, url } => format!("+ saas {name}: {url}"),
            Self::RemoveRelation { ends: [one, other] } => format!("- relation {one} {other}"),
            Self::RemoveUnit { unit, destroys_storage } => format!("- unit {unit}{}", storage(destroys_storage)),
            Self::RemoveOffer { offer } => format!("- offer {offer}"),
            Self::RemoveConsumed { name } => format!("- saas {name}"),
            Self::RemoveApplication { application, units, destroys_storage } => {
                let units = clause(" with ", Some(some_of(units)).filter(|_| !units.is_empty()));
                format!("- application {application}{units}{}", storage(destroys_storage))
            }
            Self::Finish => "- the mark of an interrupted apply".to_owned(),
        };
        f.pad(&line)
    }
}
