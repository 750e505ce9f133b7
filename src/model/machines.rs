//! Adding machines.

use crate::Result;
use crate::compat::series_of;
use crate::error::{BulkError, invalid, unsupported};
use crate::model::{Machine, Model};
use crate::options::StrOr;
use crate::types::{AddMachineParams, Base, Constraints, Placement, StorageDirective};

const MAX_MACHINES: u32 = 10_000;

/// What kind of machine to add. See [`Model::add_machine`].
///
/// Setters take the CLI's syntax, or a typed value that prints in it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AddMachine {
    base: Option<String>,
    constraints: String,
    placement: Option<String>,
    disks: Vec<String>,
}

impl AddMachine {
    /// A machine as the model's defaults have it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the operating system, such as `ubuntu@24.04`.
    pub fn base(mut self, base: impl StrOr<Base>) -> Self {
        self.base = Some(base.to_string());
        self
    }

    /// Sets what it needs, such as `mem=8G cores=2`.
    pub fn constraints(mut self, constraints: impl StrOr<Constraints>) -> Self {
        self.constraints = constraints.to_string();
        self
    }

    /// Sets where it goes: `zone=z1`, or for a container `lxd:3`, or `lxd` for one on a new machine.
    pub fn to(mut self, placement: impl StrOr<Placement>) -> Self {
        self.placement = Some(placement.to_string());
        self
    }

    /// Attaches disks, given as a pool, a count and a size, such as `ebs,2,10G`. Juju 4 cannot.
    pub fn disk(mut self, directive: impl StrOr<StorageDirective>) -> Self {
        self.disks.push(directive.to_string());
        self
    }
}

impl Model {
    /// Adds a machine or a container. It returns before the cloud has started it.
    ///
    /// # Errors
    ///
    /// A malformed option is [`InvalidInput`](crate::ErrorKind::InvalidInput), and `disk` on Juju 4 is
    /// [`Unsupported`](crate::ErrorKind::Unsupported). Juju refuses it in a Kubernetes model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::{AddMachine, Deploy};
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let machine = model.add_machine(AddMachine::new().base("ubuntu@24.04").constraints("mem=8G")).await?;
    /// model.deploy(Deploy::new("postgresql").to(&machine)).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_machine(&self, machine: AddMachine) -> Result<Machine> {
        let args = self.machine_params(machine)?;
        let id = self.connection.machine_manager()?.add_machines([args]).one().await?;
        self.machine(id)
    }

    /// Adds this many machines or containers of one kind.
    ///
    /// # Errors
    ///
    /// Fails as [`add_machine`](Self::add_machine) does. A placement other than a kind of container is for a single
    /// machine. If some machines cannot be added, the error holds a [`BulkError`] with the others.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::AddMachine;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let machines = model.add_machines(3, AddMachine::new().constraints("mem=8G")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_machines(&self, count: u32, machine: AddMachine) -> Result<Vec<Machine>> {
        let args = self.machine_params(machine)?;
        if let Some(placement) = args.placement.as_ref().filter(|it| count > 1 && !it.directive.is_empty()) {
            return Err(invalid(format!("{:?} places a single machine, and not {count}", placement.directive)));
        }
        if count > MAX_MACHINES {
            return Err(invalid(format!("{count} machines are over the limit of {MAX_MACHINES} in one call")));
        }
        let ids = self.connection.machine_manager()?.add_machines(vec![args; count as usize]).await?;
        BulkError::check(ids.into_iter().map(|id| self.machine(id?)).collect())
    }

    fn machine_params(&self, machine: AddMachine) -> Result<AddMachineParams> {
        let mut args = AddMachineParams::default().with_jobs(["JobHostUnits"]);
        args.constraints = machine.constraints.parse()?;
        args.disks = machine.disks.iter().map(|disk| disk.parse()).collect::<Result<_, _>>()?;
        args.placement = machine.placement.map(|text| self.placement(&text)).transpose()?;
        if let Some(placement) = args.placement.as_ref().filter(|placement| placement.scope == "#") {
            let id = &placement.directive;
            return Err(invalid(format!("a machine cannot go on machine {id}; for a container, say lxd:{id}")));
        }
        if args.placement.as_ref().is_some_and(|placement| placement.scope == "ssh") {
            return Err(unsupported("this client does not set up a host over SSH; run its provisioning script there"));
        }
        if !self.release().can_add_machine_disks() && !args.disks.is_empty() {
            return Err(unsupported("Juju 4 would ignore `disk`; give the storage to a unit"));
        }
        match machine.base.map(|base| base.parse()).transpose()? {
            Some(base) if self.release().uses_series() => args.series = Some(series_of(&base)?.into()),
            base => args.base = base,
        }
        Ok(args)
    }
}
