//! Compares applications: their charms, options, constraints, bindings and exposure.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::{Draft, Inputs, Phase};
use crate::bundle::charms::{Choice, version_of};
use crate::bundle::fault::Faults;
use crate::bundle::scalar::Scalar;
use crate::bundle::spec::{ALL_ENDPOINTS, ApplicationSpec, At, Audience, Charm, Entries, Resource};
use crate::bundle::state::{Present, comparable};
use crate::bundle::{OptionChange, Step};
use crate::charm::same_base;
use crate::types::{ApplicationStatus, Constraints, Text, Value};

pub fn diff(inputs: &Inputs<'_>, draft: &mut Draft, faults: &mut Faults) {
    let Inputs { plan, spec, state, .. } = *inputs;
    for (name, wanted) in &spec.applications {
        let Some(choice) = plan.choices.get(name) else { continue };
        let (application, status) = (Application { inputs, name, wanted, choice }, state.status.applications.get(name));
        match state.applications.get(name).zip(status) {
            Some((present, status)) => application.update(present, status, draft, faults),
            None if state.status.remote_applications.contains_key(name) => {
                faults.add(
                    &wanted.place,
                    format!("the model has consumed an offer as {name}; remove that, or rename one"),
                );
            }
            None => draft.add_to(Phase::Deploy, application.deployment()),
        }
        application.expose(status, draft);
        let keys = inputs.changed_annotations(name, &wanted.annotations);
        if !keys.is_empty() {
            draft.add(Step::Annotate { application: name.clone(), keys }, None);
        }
    }
    for (name, status) in &state.status.applications {
        if !spec.applications.contains_key(name.as_str()) && status.life.is_alive() {
            let units = state.units(name).iter().map(|unit| unit.name.to_owned()).collect();
            let destroys_storage = plan.options.destroy_storage;
            draft.prune(Phase::Remove, Step::RemoveApplication { application: name.into(), units, destroys_storage });
        }
    }
}

struct Application<'a> {
    inputs: &'a Inputs<'a>,
    name: &'a str,
    wanted: &'a At<ApplicationSpec>,
    choice: &'a Choice,
}

impl Application<'_> {
    fn deployment(&self) -> Step {
        let wanted = self.wanted;
        let set = |(key, at): (&String, &At<Option<Scalar>>)| {
            Some(OptionChange { key: key.clone(), from: Value::Null, to: self.value(key, at.value.as_ref()?, None) })
        };
        Step::Deploy {
            application: self.name.to_owned(),
            charm: self.choice.version.clone(),
            base: self.choice.base.to_string(),
            scale: self.inputs.state.is_kubernetes().then_some(wanted.units),
            options: wanted.options.iter().filter_map(set).collect(),
            constraints: wanted.constraints.as_ref().map(|it| it.to_string()).unwrap_or_default(),
            storage: printed(&wanted.storage),
            devices: printed(&wanted.devices),
            bindings: printed(&wanted.bindings),
            resources: printed(&wanted.resources),
        }
    }

    fn value(&self, key: &str, scalar: &Scalar, present_type: Option<&str>) -> Value {
        let typed = match &self.choice.outline {
            Some(outline) if self.choice.is_different || present_type.is_none() => outline.value(key, scalar),
            _ => present_type.and_then(|kind| scalar.as_type(kind)),
        };
        typed.unwrap_or_else(|| scalar.as_written())
    }

    fn update(&self, present: &Present, status: &ApplicationStatus, draft: &mut Draft, faults: &mut Faults) {
        let (name, wanted, application) = (self.name, self.wanted, || self.name.to_owned());
        if let Some(base) = wanted.base.as_ref().filter(|base| !same_base(base, &self.choice.base)) {
            let cause = format!("{name} stays on {}; only deploying it again moves it to {base}", self.choice.base);
            faults.warn(&wanted.place, cause);
        }
        if self.choice.is_different {
            let (from, to) = (version_of(&present.charm), self.choice.version.clone());
            draft.prepare(name, Step::Refresh { application: application(), from, to });
        }
        // A refresh brings these with it, which leaves that step nothing to do. It still shows what changes.
        let is_local = !matches!(wanted.charm.value, Charm::Charmhub(_));
        let mut resources = printed(&wanted.resources);
        resources.retain(|key, _| {
            let (resource, has) = (&wanted.resources[key].value, present.resources.iter().find(|it| it.name == *key));
            let is_met = has.is_some_and(|has| self.inputs.plan.fingerprints.matches(resource, has));
            let has_no_meaning = is_local && matches!(resource, Resource::Revision(_));
            !is_met && !has_no_meaning
        });
        if !resources.is_empty() {
            draft.prepare(name, Step::SetResources { application: application(), resources });
        }
        self.configure(present, draft);
        self.constrain(present, draft, faults);
        self.bind(status, draft);
        let (from, to) = (u32::try_from(status.scale).unwrap_or_default(), wanted.units);
        if self.inputs.state.is_kubernetes() && from != to {
            let step = Step::Scale { application: application(), from, to };
            if to > from { draft.prepare(name, step) } else { draft.prune(Phase::Trim, step) }
        }
    }

    fn configure(&self, present: &Present, draft: &mut Draft) {
        let mut options = Vec::new();
        for (key, wanted) in &self.wanted.options {
            let now = present.config.get(key);
            let (from, is_set) = now.map_or((Value::Null, false), |now| (now.value.clone(), now.source == "user"));
            let to = wanted.value.as_ref().map(|scalar| self.value(key, scalar, now.map(|now| now.r#type.as_str())));
            let differs = match &to {
                None => is_set,
                // The next charm may have another default.
                Some(_) if self.choice.is_different && !is_set => true,
                Some(to) => !same_value(&from, to),
            };
            if differs {
                options.push(OptionChange { key: key.clone(), from, to: to.unwrap_or_default() });
            }
        }
        let application = || self.name.to_owned();
        if !options.is_empty() {
            draft.prepare(self.name, Step::Configure { application: application(), options });
        }
        let extra = present.config.iter().filter(|(key, now)| {
            now.source == "user"
                && !same_value(&now.default, &now.value)
                && !self.wanted.options.contains_key(key.as_str())
        });
        let options: Vec<_> = extra
            .map(|(key, now)| OptionChange { key: key.into(), from: now.value.clone(), to: Value::Null })
            .collect();
        if !options.is_empty() {
            draft.prune(Phase::Trim, Step::Configure { application: application(), options });
        }
    }

    fn constrain(&self, present: &Present, draft: &mut Draft, faults: &mut Faults) {
        let (name, own) = (self.name, &self.choice.architecture);
        if let Some(at) = &self.wanted.constraints
            && let Some(other) = at.arch.as_ref().filter(|other| !other.is_empty() && *other != own)
        {
            faults.add(&at.place, format!("{name} runs on {own}; only deploying it again moves it to {other}"));
        }
        let print = |constraints: &Constraints| Vec::from_iter(comparable(constraints)).join(" ");
        let (from, to) = (print(&present.constraints), self.wanted.constraints.as_ref().map(|it| print(it)));
        if from != to.as_deref().unwrap_or_default() {
            let is_named = to.is_some();
            let step = Step::SetConstraints { application: name.to_owned(), from, to: to.unwrap_or_default() };
            if is_named { draft.prepare(name, step) } else { draft.prune(Phase::Trim, step) }
        }
    }

    fn bind(&self, status: &ApplicationStatus, draft: &mut Draft) {
        let (present, mut bindings) = (&status.endpoint_bindings, printed(&self.wanted.bindings));
        // The endpoints that follow the default space move with it.
        if let Some(default) = bindings.get(ALL_ENDPOINTS).cloned() {
            for (endpoint, _) in present.iter().filter(|(_, space)| Some(*space) == present.get(ALL_ENDPOINTS)) {
                bindings.entry(endpoint.into()).or_insert_with(|| default.clone());
            }
        }
        let now = |endpoint: &str| present.get(endpoint).or(present.get(ALL_ENDPOINTS)).map_or("alpha", Text::as_str);
        bindings.retain(|endpoint, space| now(endpoint) != space);
        if !bindings.is_empty() {
            draft.prepare(self.name, Step::Bind { application: self.name.to_owned(), bindings });
        }
    }

    fn expose(&self, status: Option<&ApplicationStatus>, draft: &mut Draft) {
        let set = |items: &[Text]| items.iter().map(String::from).collect::<BTreeSet<_>>();
        let mut present = BTreeMap::new();
        if let Some(status) = status.filter(|status| status.exposed) {
            let rules = status.exposed_endpoints.iter();
            present.extend(
                rules.map(|(name, it)| {
                    (name.as_str(), Audience::new(set(&it.expose_to_cidrs), set(&it.expose_to_spaces)))
                }),
            );
            if present.is_empty() {
                present.insert(ALL_ENDPOINTS, Audience::everyone());
            }
        }
        let application = || self.name.to_owned();
        for (endpoint, rule) in self.wanted.exposure.iter().flatten() {
            if present.remove(endpoint.as_str()).as_ref() != Some(&rule.value) {
                let [cidrs, spaces] = [&rule.cidrs, &rule.spaces].map(|set| set.iter().cloned().collect());
                draft.add(Step::Expose { application: application(), endpoint: endpoint.clone(), cidrs, spaces }, None);
            }
        }
        if !present.is_empty() {
            let step = Step::Unexpose {
                application: application(),
                endpoints: present.into_keys().map(str::to_owned).collect(),
            };
            // A bundle that says who may reach an application means that nobody else may.
            if self.wanted.exposure.is_some() {
                draft.add_to(Phase::Trim, step)
            } else {
                draft.prune(Phase::Trim, step)
            }
        }
    }
}

fn printed<T: Display>(entries: &Entries<T>) -> BTreeMap<String, String> {
    entries.iter().map(|(key, at)| (key.clone(), at.value.to_string())).collect()
}

/// JSON does not tell `2` from `2.0`, and Juju may not tell an empty string from no value.
fn same_value(one: &Value, other: &Value) -> bool {
    let is_empty = |value: &Value| value.is_null() || value == "";
    let is_same_number = (one.is_f64() || other.is_f64()) && one.as_f64() == other.as_f64();
    one == other || is_same_number || (is_empty(one) && is_empty(other))
}
