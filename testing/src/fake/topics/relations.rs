//! Relations, their data, and the subordinate units that they bring.

use super::history::relation_hook;
use crate::fake::prelude::*;

pub struct Relation {
    /// The requirer and then the provider, or one peer.
    pub ends: Vec<Endpoint>,
    pub life: Life,
    pub status: DetailedStatus,
    /// By the name of the unit or application that wrote it.
    data: BTreeMap<Text, Map<Value>>,
}

impl Relation {
    pub fn key(&self) -> String {
        key(&self.ends)
    }

    pub fn end_of(&self, application: &str) -> Option<&Endpoint> {
        self.ends.iter().find(|end| end.application_name == application)
    }

    /// An application's own end, and the far one. For peers they are the same.
    pub fn sides(&self, application: &str) -> Option<(&Endpoint, &Endpoint)> {
        let own = self.end_of(application)?;
        Some((own, self.ends.iter().find(|end| end.application_name != application).unwrap_or(own)))
    }

    pub fn is_in_container(&self) -> bool {
        self.ends.iter().any(|end| end.relation.scope == "container")
    }
}

fn key(ends: &[Endpoint]) -> String {
    ends.iter().map(|end| format!("{}:{}", end.application_name, end.relation.name)).collect::<Vec<_>>().join(" ")
}

impl Model {
    /// Returns the endpoints that `application[:endpoint]` may mean.
    pub fn candidates(&self, text: &str) -> Result<Vec<Endpoint>> {
        let (name, endpoint) = text.split_once(':').map_or((text, None), |(name, endpoint)| (name, Some(endpoint)));
        let remote = |it: &RemoteEndpoint| {
            let relation = CharmRelation::default().with_name(&it.name).with_role(&it.role).with_scope("global");
            relation.with_interface(&it.interface).with_limit(it.limit)
        };
        let mut declared = match self.remotes.get(name) {
            Some(consumed) => consumed.offer.endpoints.iter().map(remote).collect(),
            None => self.application(name)?.charm.endpoints(),
        };
        if let Some(endpoint) = endpoint {
            declared.retain(|it| it.name == endpoint);
            ensure(!declared.is_empty(), || {
                failure(format_args!("application {name:?} has no {endpoint:?} relation"))
            })?;
        }
        Ok(declared.into_iter().map(|it| Endpoint::default().with_application_name(name).with_relation(it)).collect())
    }

    /// Returns every way in which two applications fit, each with the requirer first.
    fn pairings(&self, names: &[Text]) -> Result<Vec<Vec<Endpoint>>> {
        let [one, other] = names else {
            return Err(failure(format_args!("cannot relate {} endpoints", names.len())));
        };
        let (ones, others) = (self.candidates(one)?, self.candidates(other)?);
        let pairs = ones.iter().flat_map(|a| others.iter().flat_map(move |b| [[a, b], [b, a]]));
        let fitting = pairs.filter(|[requirer, provider]| {
            requirer.relation.role == "requirer"
                && provider.relation.role == "provider"
                && requirer.relation.interface == provider.relation.interface
                && requirer.application_name != provider.application_name
        });
        Ok(fitting.map(|pair| pair.map(Endpoint::clone).into()).collect())
    }

    pub fn find_relation(&self, names: &[Text]) -> Result<i64> {
        let keys: Vec<_> = self.pairings(names)?.iter().map(|ends| key(ends)).collect();
        let first = keys.first().ok_or_else(|| failure("no relations found"))?;
        let mut found = self.relations.iter().filter(|(_, relation)| keys.contains(&relation.key()));
        let (id, _) = found.next().ok_or_else(|| not_found("relation", first))?;
        ensure(found.next().is_none(), || ambiguous(names, &keys))?;
        Ok(*id)
    }

    pub fn is_subordinate(&self, application: &str) -> bool {
        self.applications.get(application).is_some_and(|it| it.charm.meta.subordinate)
    }

    fn relate(&mut self, names: &[Text]) -> Result<Map<CharmRelation>> {
        let mut pairings = self.pairings(names)?;
        if pairings.iter().any(|ends| ends[1].relation.name != "juju-info") {
            pairings.retain(|ends| ends[1].relation.name != "juju-info");
        }
        ensure(pairings.len() < 2, || ambiguous(names, &pairings.iter().map(|it| key(it)).collect::<Vec<_>>()))?;
        let mut ends = pairings.pop().ok_or_else(|| failure("no relations found"))?;
        self.check_relation(&ends)?;
        if ends.iter().any(|end| end.relation.scope == "container") {
            ends.iter_mut().for_each(|end| end.relation.scope = "container".into());
        }
        let id = self.insert_relation(ends.clone());
        for end @ Endpoint { application_name, .. } in &ends {
            relation_hook(end, "created").map_or(Ok(()), |hook| self.run_hooks(application_name, &hook))?;
            for unit in self.unit_names(application_name) {
                self.run_pair_hooks(&unit, &["joined", "changed"], Some(id))?;
            }
            if self.settings.plays_agents {
                self.unit_names(application_name).iter().try_for_each(|unit| self.place_subordinates(unit))?;
            }
        }
        Ok(map(ends.into_iter().map(|end| (end.application_name, end.relation))))
    }

    fn check_relation(&self, ends: &[Endpoint]) -> Result<()> {
        let key = key(ends);
        let cannot = |code, why: &str| refusal(code, format_args!("cannot add relation {key:?}: {why}"));
        let exists = self.relations.values().any(|relation| relation.key() == key);
        ensure(!exists, || cannot(ErrorCode::AlreadyExists, &format!("relation {key} already exists")))?;
        let local: Vec<_> = ends.iter().filter_map(|end| self.applications.get(&end.application_name)).collect();
        ensure(!local.is_empty(), || cannot(ErrorCode::Unset, "both applications are remote"))?;
        ensure(local.iter().all(|it| it.life.is_alive()), || cannot(ErrorCode::Unset, "an application is not alive"))?;
        let is_global = ends.iter().all(|end| end.relation.scope != "container");
        ensure(is_global || (local.len() == 2 && local.iter().any(|it| it.charm.meta.subordinate)), || {
            cannot(ErrorCode::Unset, "container scoped relation requires at least one subordinate application")
        })?;
        for Endpoint { application_name, relation, .. } in ends.iter().filter(|end| end.relation.limit > 0) {
            let used = self.relations.values().filter_map(|it| it.end_of(application_name));
            let used = used.filter(|end| end.relation.name == relation.name).count() as i64;
            let why = format!("{application_name}:{} would exceed its limit of {}", relation.name, relation.limit);
            ensure(used < relation.limit, || cannot(ErrorCode::QuotaLimitExceeded, &why))?;
        }
        Ok(())
    }

    pub fn add_peer_relations(&mut self, application: &str) -> Result<()> {
        for end in self.candidates(application)?.into_iter().filter(|end| end.relation.role == "peer") {
            let ends = vec![end];
            if self.relations.values().all(|relation| relation.key() != key(&ends)) {
                self.insert_relation(ends);
            }
        }
        Ok(())
    }

    fn insert_relation(&mut self, ends: Vec<Endpoint>) -> i64 {
        let id = self.next_in("relation") as i64;
        let status = self.new_status(Status::Joining, "");
        self.relations.insert(id, Relation { ends, life: Life::Alive, status, data: BTreeMap::new() });
        if self.settings.plays_agents {
            self.after_step(move |model| {
                let joined = model.new_status(Status::Joined, "");
                model.relations.entry(id).and_modify(|relation| relation.status = joined);
                Ok(())
            });
        }
        id
    }

    /// Returns the subordinate applications that belong beside each unit of this one.
    pub fn subordinates_of(&self, application: &str) -> Vec<Text> {
        let relations = self.relations.values().filter(|it| it.life.is_alive() && it.is_in_container());
        let others = relations.filter_map(|it| it.sides(application)).map(|(_, far)| far.application_name.clone());
        others.filter(|other| self.is_subordinate(other)).collect()
    }

    /// Gives a principal unit that has started the subordinates that it lacks.
    pub fn place_subordinates(&mut self, name: &str) -> Result<()> {
        let unit = self.unit(name)?;
        if !unit.is_started || unit.principal.is_some() || !unit.life.is_alive() {
            return Ok(());
        }
        let machine = unit.machine.clone();
        for application in self.subordinates_of(&unit.application) {
            let placed = self.unit(name)?.subordinates.get(&application).and_then(|it| self.units.get(it));
            if placed.is_none_or(|it| it.principal.as_deref() != Some(name)) {
                let added = self.add_unit(&application, machine.clone(), Some(name.into()))?;
                self.unit_mut(name)?.subordinates.insert(application, added);
            }
        }
        Ok(())
    }

    pub fn set_relation_data(&mut self, owner: &str, endpoint: &str, changes: &Map<Text>) -> Result<()> {
        let application = if owner.contains('/') { self.unit(owner)?.application.clone() } else { owner.into() };
        let is_on = |it: &&mut Relation| it.end_of(&application).is_some_and(|end| end.relation.name == endpoint);
        let mut readers = Vec::new();
        for relation in self.relations.values_mut().filter(is_on) {
            let data = relation.data.entry(owner.into()).or_default();
            data.extend(changes.clone());
            data.retain(|_, value| *value != "");
            readers.extend(relation.sides(&application).map(|(_, far)| far.clone()));
        }
        ensure(!readers.is_empty(), || not_found("relation on", format_args!("{application}:{endpoint}")))?;
        let hook = |far: &Endpoint| format!("{}-relation-changed", far.relation.name);
        readers.iter().try_for_each(|far| self.run_hooks(&far.application_name, &hook(far)))
    }

    /// Returns what the far side of each of an application's relations has shared.
    pub fn relation_data(&self, application: &str) -> Vec<EndpointRelationData> {
        let describe = |(id, relation): (&i64, &Relation)| {
            let (own, far) = relation.sides(application)?;
            let data_of = |owner: &Text| relation.data.get(owner).cloned().unwrap_or_default();
            let units = self.units_of(&far.application_name).map(|(name, unit)| {
                let in_scope = relation.data.contains_key(name) || (unit.is_started && self.settings.plays_agents);
                (name, RelationData::default().with_in_scope(in_scope).with_unit_data(data_of(name)))
            });
            let described = EndpointRelationData::default()
                .with_relation_id(*id)
                .with_endpoint(&own.relation.name)
                .with_related_endpoint(&far.relation.name)
                .with_cross_model(self.remotes.contains_key(&far.application_name))
                // Juju 4 returns the wrong end's.
                .with_application_data(data_of(&self.release().pick(far, own).application_name));
            Some(described.with_unit_relation_data(map(units)))
        };
        self.relations.iter().filter_map(describe).collect()
    }
}

fn ambiguous(names: &[Text], keys: &[String]) -> Error {
    failure(format_args!("ambiguous relation: {:?} could refer to \"{}\"", names.join(" "), keys.join("\"; \"")))
}

pub fn route(routes: &mut Routes) {
    routes.write(api::Application::ADD_RELATION, "endpoints", |model, request| {
        model.relate(&request.endpoints).map_err(|error| model.release().uncoded_in_4(error))
    });
}
