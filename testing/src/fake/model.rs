//! One model's state. The topics add its behaviour.

use tokio::sync::watch;

use super::prelude::*;
use super::state::{Settings, new_uuid};
use super::timeline::Timeline;
use super::topics::access::Grants;
use super::topics::actions::Task;
use super::topics::applications::Application;
use super::topics::machines::Machine;
use super::topics::offers::Offer;
use super::topics::relations::Relation;
use super::topics::scripts::Scripts;
use super::topics::secrets::UserSecret;
use super::topics::spaces::Network;
use super::topics::storage::Storage;
use super::topics::units::Unit;
use super::{LogLine, Release};

pub(super) struct Model {
    pub settings: Settings,
    timeline: Timeline,
    /// Rises with every change, and closes when the model is gone.
    pub revision: watch::Sender<u64>,
    sequences: BTreeMap<String, u64>,
    pub is_sweep_due: bool,
    /// False once the model has had too many units for that.
    pub keeps_history: bool,

    pub tag: ModelTag,
    pub name: Text,
    pub owner: UserTag,
    pub cloud: CloudTag,
    pub provider: Text,
    pub region: Text,
    pub credential: CloudCredentialTag,
    pub life: Life,
    pub status: DetailedStatus,
    pub grants: Grants,
    pub config: Map<Value>,
    pub constraints: Constraints,

    /// By URL.
    pub charms: BTreeMap<Text, Arc<FakeCharm>>,
    /// By pending id.
    pub pending_resources: BTreeMap<Text, Resource>,
    pub applications: BTreeMap<Text, Application>,
    pub units: BTreeMap<Text, Unit>,
    pub machines: BTreeMap<Text, Machine>,
    pub relations: BTreeMap<i64, Relation>,
    pub storage: BTreeMap<StorageTag, Storage>,
    pub pools: BTreeMap<Text, StoragePool>,
    pub network: Network,
    /// By fingerprint.
    pub ssh_keys: BTreeMap<Text, Text>,
    pub offers: BTreeMap<Text, Offer>,
    /// The offers that this model consumes, by their names here.
    pub remotes: BTreeMap<Text, Remote>,
    /// By URI.
    pub secrets: BTreeMap<Text, UserSecret>,
    pub annotations: BTreeMap<Tag, Map<Text>>,
    pub tasks: BTreeMap<u64, Task>,
    pub scripts: Scripts,
    pub log: Vec<(Timestamp, LogLine)>,
}

pub(super) struct Remote {
    pub offer: ConsumeApplicationArg,
    pub consumer: UserTag,
    pub status: DetailedStatus,
}

impl Model {
    pub fn new(state: &State, name: Text, owner: UserTag) -> Result<Self> {
        Ok(Self {
            settings: state.settings,
            timeline: state.timeline.clone(),
            revision: watch::Sender::default(),
            sequences: BTreeMap::new(),
            is_sweep_due: false,
            keeps_history: true,
            tag: ModelTag::new(new_uuid())?,
            name,
            cloud: CloudTag::default(),
            provider: Text::default(),
            region: Text::default(),
            credential: CloudCredentialTag::default(),
            life: Life::Alive,
            status: DetailedStatus::default().with_status(Status::Available).with_since(state.timeline.now()),
            grants: Grants::for_model(&owner),
            owner,
            config: Map::new(),
            constraints: Constraints::default(),
            charms: BTreeMap::new(),
            pending_resources: BTreeMap::new(),
            applications: BTreeMap::new(),
            units: BTreeMap::new(),
            machines: BTreeMap::new(),
            relations: BTreeMap::new(),
            storage: BTreeMap::new(),
            pools: BTreeMap::new(),
            network: Network::default(),
            ssh_keys: BTreeMap::new(),
            offers: BTreeMap::new(),
            remotes: BTreeMap::new(),
            secrets: BTreeMap::new(),
            annotations: BTreeMap::new(),
            tasks: BTreeMap::new(),
            scripts: Scripts::default(),
            log: Vec::new(),
        })
    }

    pub fn release(&self) -> Release {
        self.settings.release
    }

    pub fn is_kubernetes(&self) -> bool {
        self.provider == "kubernetes"
    }

    pub fn kind(&self) -> ModelType {
        if self.is_kubernetes() { ModelType::Caas } else { ModelType::Iaas }
    }

    pub fn now(&self) -> Timestamp {
        self.timeline.now()
    }

    /// A status that begins now.
    pub fn new_status(&self, status: Status, message: &str) -> DetailedStatus {
        DetailedStatus::default().with_status(status).with_info(message).with_since(self.now())
    }

    /// Counts from 0, and never gives a number twice.
    pub fn next_in(&mut self, sequence: &str) -> u64 {
        let next = self.sequences.entry(sequence.to_owned()).or_default();
        *next += 1;
        *next - 1
    }

    /// An event fails only because its subject has been removed meanwhile, so that is ignored.
    pub fn after(&self, delay: Duration, event: impl FnOnce(&mut Self) -> Result<()> + Send + 'static) {
        let tag = self.tag.clone();
        self.timeline.after(delay, move |state| drop(state.model_mut(tag.id()).and_then(event)));
    }

    pub fn after_step(&self, event: impl FnOnce(&mut Self) -> Result<()> + Send + 'static) {
        self.after(self.settings.step, event);
    }
}
