//! Machines and containers.

use super::charms::ARCHITECTURE;
use super::constraints;
use super::storage::MAX_INSTANCES;
use crate::fake::charm::with_risk;
use crate::fake::prelude::*;

pub struct Machine {
    pub tag: MachineTag,
    pub base: Base,
    pub constraints: Constraints,
    pub zone: Option<Text>,
    pub disks: Vec<(VolumeTag, StorageDirective)>,
    pub life: Life,
    pub agent: DetailedStatus,
    pub instance: DetailedStatus,
    pub instance_id: Text,
    /// `None` until it has started.
    pub address: Option<Text>,
    /// A test has set its status.
    pub is_pinned: bool,
}

impl Machine {
    pub fn hardware(&self) -> HardwareCharacteristics {
        let mut hardware = HardwareCharacteristics::default();
        hardware.availability_zone = self.zone.clone();
        hardware
            .with_arch(self.constraints.arch.clone().unwrap_or(ARCHITECTURE.into()))
            .with_cpu_cores(self.constraints.cores.unwrap_or(1))
            .with_mem(self.constraints.mem.unwrap_or(1024))
    }

    pub fn volumes(&self) -> impl Iterator<Item = VolumeDetails> {
        self.disks.iter().map(|(tag, disk)| {
            let info = VolumeInfo::default().with_pool(&disk.pool).with_size(disk.size);
            let attachments = [(self.tag.clone(), VolumeAttachmentDetails::default())];
            VolumeDetails::default().with_volume_tag(tag).with_info(info).with_machine_attachments(attachments)
        })
    }
}

/// Where a placement points.
pub enum Place<'a> {
    New,
    Zone(&'a str),
    Existing(&'a str),
    /// The kind of container, and its host unless that is new too.
    Container(&'a str, Option<&'a str>),
}

impl Model {
    pub fn machine(&self, id: &str) -> Result<&Machine> {
        self.machines.get(id).ok_or_else(|| no_machine(id))
    }

    pub fn machine_mut(&mut self, id: &str) -> Result<&mut Machine> {
        self.machines.get_mut(id).ok_or_else(|| no_machine(id))
    }

    pub fn containers_of(&self, id: &str) -> impl Iterator<Item = (&Text, &Machine)> {
        let prefix = Text::from(format!("{id}/"));
        let inside = self.machines.range::<Text, _>(&prefix..).take_while(move |(id, _)| id.starts_with(&*prefix));
        inside.filter(move |(_, machine)| machine.tag.parent().is_some_and(|parent| parent.id() == id))
    }

    pub fn check_placement<'a>(&self, placement: Option<&'a Placement>) -> Result<Place<'a>> {
        ensure(!self.is_kubernetes(), || not_supported("a machine in a Kubernetes model"))?;
        let place = match placement.map(|it| (it.scope.as_str(), it.directive.as_str())) {
            None | Some(("", "")) => Place::New,
            Some(("#", id)) => Place::Existing(id),
            Some((kind @ ("lxd" | "kvm"), host)) => Place::Container(kind, Some(host).filter(|host| !host.is_empty())),
            Some((_, directive)) => {
                let zone = directive.strip_prefix("zone=").filter(|zone| !zone.contains(','));
                Place::Zone(zone.ok_or_else(|| unmodelled(format_args!("the cloud's own placement {directive:?}")))?)
            }
        };
        if let Place::Existing(id) | Place::Container(_, Some(id)) = place {
            ensure(self.machine(id)?.life.is_alive(), || failure(format_args!("machine {id} is not alive")))?;
        }
        Ok(place)
    }

    /// Gives the id of the machine at that place, after adding it if need be.
    pub fn machine_at(&mut self, place: &Place<'_>, base: &Base, constraints: &Constraints) -> Result<Text> {
        let id = match *place {
            Place::Existing(id) => return Ok(id.into()),
            Place::New | Place::Zone(_) => self.next_in("machine").to_string(),
            Place::Container(kind, host) => {
                let host = self.machine_at(&host.map_or(Place::New, Place::Existing), base, constraints)?;
                format!("{host}/{kind}/{}", self.next_in(&format!("machine {host}/{kind}")))
            }
        };
        let machine = Machine {
            tag: MachineTag::new(&id)?,
            base: with_risk(base),
            constraints: self.machine_constraints(constraints)?,
            zone: if let Place::Zone(zone) = *place { Some(zone.into()) } else { None },
            disks: Vec::new(),
            life: Life::Alive,
            agent: self.new_status(Status::Pending, ""),
            instance: self.new_status(Status::Pending, ""),
            instance_id: Text::default(),
            address: None,
            is_pinned: false,
        };
        let id = Text::from(id);
        self.machines.insert(id.clone(), machine);
        self.boot_machine(id.clone());
        Ok(id)
    }
}

fn no_machine(id: &str) -> Error {
    refusal(ErrorCode::NotFound, format_args!("machine {id} not found"))
}

pub fn route(routes: &mut Routes) {
    const ADD: &str = "jobs base constraints placement parent_id container_type disks";
    routes.write_each(api::MachineManager::ADD_MACHINES, ADD, |model, request| {
        ensure(request.jobs.iter().all(|job| job == "JobHostUnits"), || unmodelled("a controller machine"))?;
        let container = Placement::default().with_scope(request.container_type).with_directive(request.parent_id);
        let placement = request.placement.unwrap_or(container);
        let place = model.check_placement(Some(&placement))?;
        ensure(!matches!(place, Place::Existing(_)), || failure("invalid model id \"#\""))?;
        let is_refused = model.release().is_4() && matches!(place, Place::Zone(_));
        ensure(!is_refused, || failure(format_args!("invalid model id {:?}", placement.directive)))?;
        let base = request.base.or_else(|| model.default_base()).unwrap_or("ubuntu@24.04".parse()?);
        let is_sane = request.disks.iter().all(|disk| disk.count <= MAX_INSTANCES);
        ensure(is_sane, || unmodelled(format_args!("a machine with over {MAX_INSTANCES} disks")))?;
        constraints::check(&request.constraints)?;
        let id = model.machine_at(&place, &base, &request.constraints)?;
        for disk in request.disks.iter().flat_map(|disk| (0..disk.count).map(move |_| disk)) {
            let tag = VolumeTag::new(format!("{id}/{}", model.next_in("volume")))?;
            model.machine_mut(&id)?.disks.push((tag, disk.clone()));
        }
        Ok(id)
    });
}
