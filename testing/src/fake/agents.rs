//! What Juju's machine and unit agents would do, a step at a time.

use super::LogLine;
use super::prelude::*;

impl Model {
    pub fn boot_machine(&self, id: Text) {
        if self.settings.plays_agents {
            self.after_step(move |model| model.start_machine(&id));
        }
    }

    /// A step for its machine, a step to get its agent and a step to install its charm.
    pub fn boot_unit(&self, name: Text) {
        if !self.settings.plays_agents {
            return;
        }
        self.after(self.settings.step.saturating_mul(2), move |model| {
            model.start_unit(&name)?;
            let application = model.unit(&name)?.application.clone();
            model.application_mut(&application)?.leader.get_or_insert_with(|| name.clone());
            model.place_subordinates(&name)?;
            let installing = model.new_status(Status::Maintenance, "installing charm software");
            let unit = model.unit_mut(&name)?;
            if !unit.is_pinned {
                unit.workload = installing;
            }
            model.run_hook(&name, "install")?;
            model.run_created_hooks(&name)?;
            model.run_hook(&name, "config-changed")?;
            model.run_pair_hooks(&name, &["joined", "changed"], None)
        });
    }

    pub fn start_machine(&mut self, id: &str) -> Result<()> {
        let machine = self.machine(id)?;
        if machine.address.is_some() || machine.is_pinned {
            return Ok(());
        }
        if let Some(host) = machine.tag.parent() {
            self.start_machine(&host.id())?;
            if self.machine(&host.id())?.address.is_none() {
                return Ok(());
            }
        }
        let instance_id = format!("juju-{}-{}", &self.tag.id()[2..8], id.replace('/', "-"));
        let (agent, instance) = (self.new_status(Status::Started, ""), self.new_status(Status::Running, "Running"));
        let address = self.new_address();
        let machine = self.machine_mut(id)?;
        (machine.agent, machine.instance) = (agent, instance);
        (machine.instance_id, machine.address) = (instance_id.into(), Some(address));
        Ok(())
    }

    /// On loopback, so that a program that dials its units reaches nobody else's machine.
    fn new_address(&mut self) -> Text {
        let number = self.next_in("address");
        format!("127.1.{}.{}", number / 250 % 256, number % 250 + 1).into()
    }

    pub fn start_unit(&mut self, name: &str) -> Result<()> {
        let unit = self.unit(name)?;
        if unit.is_started {
            return Ok(());
        }
        let (application, machine) = (unit.application.clone(), unit.machine.clone());
        let mut pod_address = Text::default();
        if self.is_kubernetes() {
            pod_address = self.new_address();
        } else {
            self.start_machine(&machine)?;
            ensure(self.machine(&machine)?.address.is_some(), || {
                failure(format!("machine {machine} has not started"))
            })?;
        }
        let charm_url = self.application(&application)?.charm_url.clone();
        let unit = self.unit_mut(name)?;
        (unit.is_started, unit.charm_url, unit.pod_address) = (true, charm_url, pod_address);
        Ok(())
    }

    /// Has each unit of an application run a hook. One that has yet to start will see the change then.
    pub fn run_hooks(&mut self, application: &str, hook: &str) -> Result<()> {
        self.unit_names(application).iter().try_for_each(|unit| self.run_hook(unit, hook))
    }

    pub fn run_hook(&mut self, name: &str, hook: &str) -> Result<()> {
        self.run_hook_for(name, hook, None)
    }

    /// `subject` is the other unit that a relation's hook is about.
    pub fn run_hook_for(&mut self, name: &str, hook: &str, subject: Option<&str>) -> Result<()> {
        let suffix = subject.map(|subject| format!(" for {subject}")).unwrap_or_default();
        let executing = self.new_status(Status::Executing, &format!("running {hook} hook{suffix}"));
        let plays_agents = self.settings.plays_agents;
        let unit = self.unit_mut(name)?;
        if !plays_agents || !unit.is_started || unit.error.is_some() {
            return Ok(());
        }
        unit.hooks_running += 1;
        unit.set_agent(executing);
        let (name, hook) = (Text::from(name), hook.to_owned());
        self.after_step(move |model| model.finish_hook(&name, &hook));
        Ok(())
    }

    fn finish_hook(&mut self, name: &str, hook: &str) -> Result<()> {
        let unit = self.unit(name)?;
        let line = LogLine::new(&unit.tag, format!("ran {hook:?} hook")).module("juju.worker.uniter.operation");
        let charm_url = self.application(&unit.application)?.charm_url.clone();
        let (settled, idle) = (self.settled_status(&unit.application)?, self.new_status(Status::Idle, ""));
        self.write_log(line);
        let unit = self.unit_mut(name)?;
        unit.hooks_running -= 1;
        unit.charm_url = charm_url;
        if unit.hooks_running == 0 {
            if unit.agent.status == Status::Executing {
                unit.set_agent(idle);
            }
            if !unit.is_pinned && (&unit.workload.status, &unit.workload.info) != (&settled.status, &settled.info) {
                unit.workload = settled;
            }
        }
        Ok(())
    }

    /// Returns what an application's charm reports once it has nothing left to do.
    fn settled_status(&self, name: &str) -> Result<DetailedStatus> {
        let charm = &self.application(name)?.charm;
        let is_related = |endpoint: &Text| {
            self.relations.values().filter_map(|it| it.end_of(name)).any(|end| end.relation.name == *endpoint)
        };
        Ok(match charm.needs.iter().find(|endpoint| !is_related(endpoint)) {
            Some(missing) => self.new_status(Status::Blocked, &format!("needs a relation on {missing}")),
            None => self.new_status(charm.settles.0.clone(), &charm.settles.1),
        })
    }
}
