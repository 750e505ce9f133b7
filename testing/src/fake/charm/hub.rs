//! The fake's own Charmhub.

use crate::fake::prelude::*;

/// Each charm's revisions, oldest first.
#[derive(Clone, Default)]
pub(in crate::fake) struct Charmhub(pub(super) Arc<BTreeMap<Text, Vec<Arc<FakeCharm>>>>);

impl Charmhub {
    /// These borrow the names of real charms, and model none of them.
    pub fn stocked() -> Result<Self> {
        let mut hub = Self::default();
        let postgresql = FakeCharm::new("postgresql")
            .provides("database", "postgresql_client")
            .peer("database-peers", "postgresql_peers")
            .option("profile", "production")
            .option("max-connections", 100)
            .storage("pgdata")
            .action("backup");
        let pgbouncer = FakeCharm::new("pgbouncer")
            .requires("backend-database", "postgresql_client")
            .blocked_without("backend-database")
            .option("pool_mode", "session");
        let ubuntu = FakeCharm::new("ubuntu").option("hostname", "");
        let ntp = FakeCharm::new("ntp").subordinate("juju-info", "juju-info");
        [postgresql, pgbouncer, ubuntu, ntp].into_iter().try_for_each(|charm| hub.publish(charm))?;
        Ok(hub)
    }

    pub fn publish(&mut self, mut charm: FakeCharm) -> Result<()> {
        ApplicationTag::new(&charm.meta.name)?;
        charm.channels.iter().try_for_each(|channel| channel.parse::<Channel>().map(drop))?;
        charm.bases.iter().try_for_each(|base| base.parse::<Base>().map(drop))?;
        let revisions = Arc::make_mut(&mut self.0).entry(charm.meta.name.clone()).or_default();
        let last = revisions.iter().filter_map(|charm| charm.revision).max().unwrap_or_default();
        charm.revision.get_or_insert(last.saturating_add(1));
        revisions.push(Arc::new(charm));
        Ok(())
    }

    /// That revision, or else the newest in the channel.
    pub fn find(&self, name: &str, channel: &Channel, revision: Option<i64>) -> Result<Arc<FakeCharm>> {
        let hint = "on the fake Charmhub; add it with `FakeController::publish`";
        let missing = |what: String| refusal(ErrorCode::NotFound, format!("{what} not found {hint}"));
        let mut revisions = self.0.get(name).ok_or_else(|| missing(format!("charm {name:?}")))?.iter().rev();
        let found = match revision {
            Some(revision) => revisions.find(|charm| charm.revision.map(i64::from) == Some(revision)),
            None => revisions.find(|charm| is_in(charm, channel)),
        };
        let wanted = revision.map_or_else(|| format!("channel {channel}"), |revision| format!("revision {revision}"));
        found.cloned().ok_or_else(|| missing(format!("{wanted} of charm {name:?}")))
    }
}

/// A channel follows the less risky ones of its track.
pub(super) fn is_in(charm: &FakeCharm, wanted: &Channel) -> bool {
    let place = |it: &Channel| (it.track().unwrap_or("latest").to_owned(), it.branch().map(str::to_owned));
    let mut channels = charm.channels.iter().filter_map(|channel| channel.parse::<Channel>().ok());
    charm.channels.is_empty() || channels.any(|it| place(&it) == place(wanted) && it.risk() <= wanted.risk())
}
