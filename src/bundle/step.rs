//! The steps of a plan.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::types::Value;

/// One change to a model. It prints as one line, and serializes with its kind under the key `step`.
///
/// A machine is named by its id, or if the plan adds it, by a label such as `new-0`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "step", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
#[non_exhaustive]
pub enum Step {
    /// Uploads a charm, or has the controller fetch one from Charmhub.
    #[non_exhaustive]
    AddCharm {
        /// Its path or URL.
        charm: String,
    },
    /// Creates an application. On machines, its units are steps of their own.
    #[non_exhaustive]
    Deploy {
        /// Its name.
        application: String,
        /// What it runs.
        charm: CharmVersion,
        /// Its operating system.
        base: String,
        /// How many units it has on Kubernetes.
        scale: Option<u32>,
        /// The options that are set, `trust` among them.
        options: Vec<OptionChange>,
        /// Its constraints, or an empty string.
        constraints: String,
        /// The directive for each store.
        storage: BTreeMap<String, String>,
        /// The directive for each device.
        devices: BTreeMap<String, String>,
        /// The space for each endpoint.
        bindings: BTreeMap<String, String>,
        /// The revision, file or image for each resource.
        resources: BTreeMap<String, String>,
    },
    /// Moves an application to another charm, revision or channel.
    #[non_exhaustive]
    Refresh {
        /// Its name.
        application: String,
        /// What it runs now.
        from: CharmVersion,
        /// What it will run.
        to: CharmVersion,
    },
    /// Replaces resources of an application.
    #[non_exhaustive]
    SetResources {
        /// Its name.
        application: String,
        /// The revision, file or image for each resource.
        resources: BTreeMap<String, String>,
    },
    /// Sets or resets options of an application.
    #[non_exhaustive]
    Configure {
        /// Its name.
        application: String,
        /// The options that change.
        options: Vec<OptionChange>,
    },
    /// Replaces an application's constraints, apart from `arch`.
    #[non_exhaustive]
    SetConstraints {
        /// Its name.
        application: String,
        /// What they are now.
        from: String,
        /// What they will be.
        to: String,
    },
    /// Binds endpoints of an application to spaces.
    #[non_exhaustive]
    Bind {
        /// Its name.
        application: String,
        /// The space for each endpoint that moves. The endpoint `""` is the default.
        bindings: BTreeMap<String, String>,
    },
    /// Sets who may reach an endpoint.
    #[non_exhaustive]
    Expose {
        /// The application's name.
        application: String,
        /// The endpoint, or `""` for all.
        endpoint: String,
        /// The networks that may reach it.
        cidrs: Vec<String>,
        /// The spaces that may reach it.
        spaces: Vec<String>,
    },
    /// Removes rules that expose an application.
    #[non_exhaustive]
    Unexpose {
        /// Its name.
        application: String,
        /// The endpoints of the rules, with `""` for the rule that covers all.
        endpoints: Vec<String>,
    },
    /// Sets annotations of an application.
    #[non_exhaustive]
    Annotate {
        /// Its name.
        application: String,
        /// The keys that change.
        keys: Vec<String>,
    },
    /// Adds a machine or a container.
    #[non_exhaustive]
    AddMachine {
        /// Its label.
        machine: String,
        /// Its id in the bundle, if it has one.
        in_bundle: Option<u32>,
        /// The kind of container that it is, if any.
        container: Option<String>,
        /// The machine that a container goes on. Without one, it gets a new machine.
        host: Option<String>,
        /// Its operating system, unless that is the model's default.
        base: Option<String>,
        /// Its constraints, or an empty string.
        constraints: String,
    },
    /// Sets annotations of a machine.
    #[non_exhaustive]
    AnnotateMachine {
        /// Its id or label.
        machine: String,
        /// Its id in the bundle.
        in_bundle: u32,
        /// The keys that change.
        keys: Vec<String>,
    },
    /// Adds a unit on a machine.
    #[non_exhaustive]
    AddUnit {
        /// The application's name.
        application: String,
        /// The machine's id or label.
        machine: String,
        /// Whether an earlier step or the model has that machine. If not, Juju finds one, which gets the label.
        is_placed: bool,
    },
    /// Sets the number of units on Kubernetes.
    #[non_exhaustive]
    Scale {
        /// The application's name.
        application: String,
        /// How many there are.
        from: u32,
        /// How many there will be.
        to: u32,
    },
    /// Relates two applications.
    #[non_exhaustive]
    Integrate {
        /// Each is `application` or `application:endpoint`.
        ends: [String; 2],
    },
    /// Offers endpoints to other models.
    #[non_exhaustive]
    Offer {
        /// The offer's name.
        offer: String,
        /// The application's name.
        application: String,
        /// All the endpoints that it will have.
        endpoints: Vec<String>,
        /// Whether it exists, with other endpoints.
        exists: bool,
    },
    /// Raises a user's access to an offer.
    #[non_exhaustive]
    Grant {
        /// The offer's name.
        offer: String,
        /// The user's name.
        user: String,
        /// `read`, `consume` or `admin`.
        access: String,
    },
    /// Adds another model's offer to this one.
    #[non_exhaustive]
    Consume {
        /// Its name in this model.
        name: String,
        /// The offer's URL.
        url: String,
    },
    /// Removes a relation.
    #[non_exhaustive]
    RemoveRelation {
        /// Each is `application:endpoint`.
        ends: [String; 2],
    },
    /// Removes a unit.
    #[non_exhaustive]
    RemoveUnit {
        /// Its name.
        unit: String,
        /// Whether its storage is destroyed.
        destroys_storage: bool,
    },
    /// Withdraws an offer.
    #[non_exhaustive]
    RemoveOffer {
        /// Its name.
        offer: String,
    },
    /// Removes an offer that was consumed.
    #[non_exhaustive]
    RemoveConsumed {
        /// Its name in this model.
        name: String,
    },
    /// Removes an application.
    #[non_exhaustive]
    RemoveApplication {
        /// Its name.
        application: String,
        /// The units that go with it.
        units: Vec<String>,
        /// Whether its storage is destroyed.
        destroys_storage: bool,
    },
    /// Removes the annotation that an interrupted apply left on the model.
    Finish,
}

impl Step {
    /// Returns the applications that it changes.
    pub fn applications(&self) -> Vec<&str> {
        match self {
            Self::Deploy { application, .. }
            | Self::Refresh { application, .. }
            | Self::SetResources { application, .. }
            | Self::Configure { application, .. }
            | Self::SetConstraints { application, .. }
            | Self::Bind { application, .. }
            | Self::Expose { application, .. }
            | Self::Unexpose { application, .. }
            | Self::Annotate { application, .. }
            | Self::AddUnit { application, .. }
            | Self::Scale { application, .. }
            | Self::Offer { application, .. }
            | Self::RemoveApplication { application, .. } => vec![application],
            Self::Integrate { ends } | Self::RemoveRelation { ends } => {
                ends.iter().filter_map(|end| end.split(':').next()).collect()
            }
            Self::RemoveUnit { unit, .. } => vec![crate::names::application_of(unit)],
            _ => Vec::new(),
        }
    }
}

/// A charm as an application runs it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CharmVersion {
    /// Its name on Charmhub, its path, or the URL of a local charm that the model has.
    pub name: String,
    /// The channel that it follows on Charmhub.
    pub channel: Option<String>,
    /// Its revision on Charmhub.
    pub revision: Option<u32>,
}

/// A change to one option.
///
/// Any string may be a password, so printing and serializing show only booleans and numbers, and not even those if
/// the option's name suggests a secret. The fields have the values.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct OptionChange {
    /// The option's name.
    pub key: String,
    /// Its value now, or null.
    pub from: Value,
    /// Its new value, or null for the charm's default.
    pub to: Value,
}

pub(super) const HIDDEN: &str = "(hidden)";

impl OptionChange {
    pub(super) fn hides(&self, value: &Value) -> bool {
        let key = self.key.to_ascii_lowercase();
        let is_secret = || {
            ["pass", "pwd", "secret", "token", "key", "credential"].iter().any(|word| key.contains(word))
                || key.split(['-', '_', '.']).any(|word| word == "pin")
        };
        !value.is_null() && !value.is_boolean() && (!value.is_number() || is_secret())
    }

    fn shown(&self, value: &Value) -> Value {
        if self.hides(value) { HIDDEN.into() } else { value.clone() }
    }
}

impl fmt::Debug for OptionChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OptionChange").field("key", &self.key).finish_non_exhaustive()
    }
}

impl Serialize for OptionChange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut change = serializer.serialize_struct("OptionChange", 3)?;
        change.serialize_field("key", &self.key)?;
        change.serialize_field("from", &self.shown(&self.from))?;
        change.serialize_field("to", &self.shown(&self.to))?;
        change.end()
    }
}
