//! Running the controller on several machines.
//!
//! ```no_run
//! use juju_api::controller::high_availability::EnableHa;
//!
//! # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
//! let changes = controller.enable_ha(EnableHa::new(3).constraints("mem=8G")).await?;
//! println!("adding {} machines", changes.added.len());
//! # Ok(()) }
//! ```

use super::Controller;
use crate::Result;
use crate::error::{invalid, unsupported};
use crate::options::StrOr;
use crate::types::{Constraints, ControllersChanges, ControllersSpec, Placement};

/// The options of [`Controller::enable_ha`]. The number of nodes alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct EnableHa {
    nodes: u32,
    constraints: Option<String>,
    placements: Vec<String>,
}

impl EnableHa {
    /// Brings the controller up to this many nodes, which must be an odd number.
    pub fn new(nodes: u32) -> Self {
        Self { nodes, constraints: None, placements: Vec::new() }
    }

    /// Sets the constraints of the new machines. The default is those of an existing node.
    pub fn constraints(mut self, constraints: impl StrOr<Constraints>) -> Self {
        self.constraints = Some(constraints.to_string());
        self
    }

    /// Puts the next new node on an existing machine of the controller's model, or where a directive such as `zone=a`
    /// says.
    pub fn to(mut self, placement: impl StrOr<Placement>) -> Self {
        self.placements.push(placement.to_string());
        self
    }
}

impl From<u32> for EnableHa {
    fn from(nodes: u32) -> Self {
        Self::new(nodes)
    }
}

impl Controller {
    /// Starts adding nodes to the controller, and returns which machines it adds, converts and keeps.
    ///
    /// A node is ready when its machine has `has_vote` in the status of the controller's model.
    ///
    /// # Errors
    ///
    /// An even number of nodes is [`InvalidInput`](crate::ErrorKind::InvalidInput), and fewer than there are is
    /// [`Refused`](crate::ErrorKind::Refused). This is [unsupported](crate::Error::is_unsupported) on Juju 4, whose
    /// controller is scaled as an application.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// controller.enable_ha(3).await?;
    /// # Ok(()) }
    /// ```
    pub async fn enable_ha(&self, options: impl Into<EnableHa>) -> Result<ControllersChanges> {
        let EnableHa { nodes, constraints, placements } = options.into();
        if nodes.is_multiple_of(2) {
            return Err(invalid(format!("a controller needs an odd number of nodes to vote, not {nodes}")));
        }
        if !self.connection.release().can_enable_ha() {
            return Err(unsupported("Juju 4 has no `enable_ha`; add units to `controller` in the controller's model"));
        }
        let mut spec = ControllersSpec::default().with_num_controllers(nodes.into());
        spec.constraints = constraints.map(|text| text.parse()).transpose()?;
        for text in placements {
            let placement: Placement = text.parse()?;
            let is_machine = placement.scope == "#";
            if ["lxd", "kvm"].contains(&placement.scope.as_str()) || (is_machine && placement.directive.contains('/')) {
                return Err(invalid(format!("a node of the controller cannot go in a container, as {text:?} asks")));
            }
            spec.placement.push(if is_machine { format!("#:{}", placement.directive) } else { text }.into());
        }
        self.connection.high_availability()?.enable_ha([spec]).one().await
    }
}
