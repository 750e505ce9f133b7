//! Walking a status, in which subordinates hide under their principals and containers under their hosts.

use std::iter;

use crate::types::{FullStatus, MachineStatus, Map, UnitStatus};

impl FullStatus {
    /// Returns every unit with its name, each principal followed by its subordinates.
    pub fn units(&self) -> impl Iterator<Item = (&str, &UnitStatus)> {
        let principals = self.applications.values().flat_map(|application| named(&application.units));
        principals.flat_map(|principal| iter::once(principal).chain(named(&principal.1.subordinates)))
    }

    /// Returns the units of one application, whether it is a principal or a subordinate.
    pub fn units_of<'a>(&'a self, application: &str) -> impl Iterator<Item = (&'a str, &'a UnitStatus)> {
        let listed = self.applications.get(application).map(|status| &status.units).filter(|units| !units.is_empty());
        let belongs = move |name: &str| name.strip_prefix(application).is_some_and(|rest| rest.starts_with('/'));
        let hidden = listed.is_none().then(|| self.units().filter(move |(name, _)| belongs(name)));
        listed.into_iter().flat_map(named).chain(hidden.into_iter().flatten())
    }

    /// Returns the unit with this name, which may be a subordinate.
    pub fn unit(&self, name: &str) -> Option<&UnitStatus> {
        let listed = self.applications.get(name.split_once('/')?.0).and_then(|status| status.units.get(name));
        let mut principals = self.applications.values().flat_map(|application| application.units.values());
        listed.or_else(|| principals.find_map(|principal| principal.subordinates.get(name)))
    }

    /// Returns every machine with its id, each host followed by its containers.
    pub fn machines(&self) -> impl Iterator<Item = (&str, &MachineStatus)> {
        let mut levels = vec![self.machines.iter()];
        iter::from_fn(move || {
            loop {
                if let Some((id, machine)) = levels.last_mut()?.next() {
                    levels.push(machine.containers.iter());
                    return Some((id.as_str(), machine));
                }
                levels.pop();
            }
        })
    }

    /// Returns the machine or container with this id.
    pub fn machine(&self, id: &str) -> Option<&MachineStatus> {
        // The hosts of `0/lxd/1/kvm/2` end at its first and third slashes.
        let mut hosts = id.match_indices('/').step_by(2).map(|(end, _)| &id[..end]);
        hosts.try_fold(&self.machines, |level, host| Some(&level.get(host)?.containers))?.get(id)
    }
}

fn named(units: &Map<UnitStatus>) -> impl Iterator<Item = (&str, &UnitStatus)> {
    units.iter().map(|(name, unit)| (name.as_str(), unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status() -> FullStatus {
        serde_json::from_value(serde_json::json!({
            "applications": {
                "db": {"units": {"db/0": {"subordinates": {"log/1": {"leader": true}, "log-x/0": {}}}, "db/1": {}}},
                "log": {},
                "web": {"units": {"web/0": {"subordinates": {"log/0": {}}}}},
            },
            "machines": {"0": {"containers": {"0/lxd/1": {"containers": {"0/lxd/1/kvm/2": {"id": "deep"}}}}}, "1": {}},
        }))
        .unwrap()
    }

    fn names<'a, T>(items: impl Iterator<Item = (&'a str, T)>) -> Vec<&'a str> {
        items.map(|(name, _)| name).collect()
    }

    #[test]
    fn subordinates_are_units() {
        let status = status();
        assert_eq!(names(status.units()), ["db/0", "log-x/0", "log/1", "db/1", "web/0", "log/0"]);
        assert_eq!(names(status.units_of("db")), ["db/0", "db/1"]);
        assert_eq!(names(status.units_of("log")), ["log/1", "log/0"]);
        assert_eq!(status.units_of("absent").count(), 0);
        assert!(status.unit("log/1").unwrap().leader);
        assert!(status.unit("db/1").is_some() && status.unit("db/2").is_none() && status.unit("db").is_none());
    }

    #[test]
    fn containers_are_machines() {
        let status = status();
        assert_eq!(names(status.machines()), ["0", "0/lxd/1", "0/lxd/1/kvm/2", "1"]);
        assert_eq!(status.machine("0/lxd/1/kvm/2").unwrap().id, "deep");
        assert!(status.machine("1").is_some() && status.machine("1/lxd/0").is_none());
    }
}
