//! Plans of bundles with local charms, on the fake controller and on Juju's own servers.

mod applying;
pub mod cuts;
mod drift;
mod offers;

use std::fs;
use std::path::PathBuf;

use juju_api::Model;
use juju_api::bundle::{Bundle, PlanOptions, Step};
use tempfile::TempDir;

use crate::operations::support::TestCharm;

const SHOP: &str = "
series: jammy
machines:
  0: {constraints: mem=2G, annotations: {rack: a}}
  1:
applications:
  db:
    charm: ./db
    num_units: 2
    to: [0, 1]
    constraints: cores=2 tags=b,a
    trust: true
    options: {port: 0x1F90, debug: on, ratio: 2, greeting: 1.10}
    annotations: {team: data}
  web: {charm: ./web.charm, num_units: 2, to: ['lxd:db'], expose: true, options: {greeting: '', port: 80}}
  spare: {charm: ./db, num_units: 2, to: [new, 'lxd:new']}
  alone: {charm: ./db, num_units: 1}
  logger: {charm: ./logger.charm}
relations:
- [web, db]
- ['logger:host', 'db:juju-info']
";

/// A directory with the charms `./db`, `./web.charm` and `./logger.charm`.
pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        TestCharm::db().write_to(&project.path("db"));
        // Juju 2 and 3 drop some of these when they pack the charm again.
        let web =
            TestCharm::web().file("version", "1").file(".jujuignore", "*.pyc").file("a.pyc", "").file("lib/.git/x", "");
        project.write("web.charm", web.bytes());
        project.write("logger.charm", TestCharm::logger().bytes());
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).map(|()| self.path(name)).unwrap()
    }

    pub fn bundle(&self, yaml: &str) -> Bundle {
        Bundle::read(self.write("bundle.yaml", yaml)).unwrap()
    }
}

/// Plans and applies, and checks that a second plan is empty.
pub async fn converge(model: &Model, options: impl Into<PlanOptions>) {
    let options = options.into();
    model.plan(options.clone()).await.unwrap().apply().await.unwrap();
    let again = model.plan(options).await.unwrap();
    assert!(again.is_empty(), "{again}");
}

pub fn lines(steps: &[Step]) -> Vec<String> {
    steps.iter().map(Step::to_string).collect()
}

/// Describes each machine by its units and those of its containers, whatever its id.
pub async fn layout(model: &Model) -> Vec<String> {
    let status = model.status().await.unwrap();
    let units_on = |id: &str| {
        let principals = status.applications.values().flat_map(|application| &application.units);
        principals.filter(|(_, unit)| unit.machine == id).map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let mut machines = Vec::new();
    for (id, machine) in &status.machines {
        let mut containers: Vec<_> = machine.containers.keys().map(|id| format!("[{}]", units_on(id))).collect();
        containers.sort();
        machines.push(units_on(id) + &containers.concat());
    }
    machines.sort();
    machines
}
