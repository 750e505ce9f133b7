//! Chooses the charm of each application. Each is read, resolved and compared once, however many share it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::PlanOptions;
use super::fault::{Faults, Place};
use super::mapping::MachineMap;
use super::outline::Outline;
use super::spec::{ApplicationSpec, At, Charm, Host, Spec};
use super::state::{State, all, base_of_machine};
use super::step::CharmVersion;
use crate::charm::{Archive, Blob, CharmOptions, base_of, choose_base};
use crate::error::invalid;
use crate::model::{Model, ModelCharm, Platform, built_for, has_image};
use crate::types::{Base, Channel, Text};
use crate::{ErrorKind, Result};

pub struct Choice {
    pub supply: Supply,
    pub version: CharmVersion,
    pub base: Base,
    pub architecture: Text,
    /// `None` for a charm that is only on Charmhub so far.
    pub outline: Option<Arc<Outline>>,
    /// Whether an application that exists must be refreshed to it.
    pub is_different: bool,
}

#[derive(Clone)]
pub enum Supply {
    Held(ModelCharm),
    Charmhub(ModelCharm),
    Upload(Arc<Archive>),
}

impl Choice {
    /// Returns the path or URL of a charm that the model lacks.
    pub fn addition(&self) -> Option<String> {
        match &self.supply {
            Supply::Held(_) => None,
            Supply::Charmhub(charm) => Some(charm.url.to_string()),
            Supply::Upload(_) => Some(self.version.name.clone()),
        }
    }
}

pub fn version_of(charm: &ModelCharm) -> CharmVersion {
    match charm.channel() {
        Some(channel) => CharmVersion {
            name: charm.name().to_owned(),
            channel: Some(channel.to_string()),
            revision: Some(charm.number()),
        },
        None => CharmVersion { name: charm.url.to_string(), channel: None, revision: None },
    }
}

/// Some releases spell out the track that is meant when none is given.
fn same_channel(one: &Channel, other: &Channel) -> bool {
    one.track().unwrap_or("latest") == other.track().unwrap_or("latest")
        && (one.risk(), one.branch()) == (other.risk(), other.branch())
}

/// One application, with what the model settles about it.
struct Wish<'a> {
    name: &'a str,
    wanted: &'a At<ApplicationSpec>,
    present: Option<&'a ModelCharm>,
    base: Option<Base>,
    architecture: Option<Text>,
    /// What to ask Charmhub, if anything.
    query: Option<Query<'a>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Query<'a> {
    charm: &'a str,
    channel: Option<String>,
    revision: Option<u32>,
    base: Option<String>,
    architecture: Text,
}

pub struct Chooser<'a> {
    pub model: &'a Model,
    pub options: &'a PlanOptions,
    pub state: &'a State,
    pub machines: &'a MachineMap,
    pub platform: &'a Platform,
}

/// What has been looked up for all applications.
struct Found<'a> {
    published: BTreeMap<Query<'a>, Result<ModelCharm>>,
    archives: BTreeMap<&'a Path, Result<Arc<Archive>>>,
    /// Each archive's path, and a URL under which the model has the same files.
    uploaded: BTreeSet<(&'a Path, &'a str)>,
}

impl<'a> Chooser<'a> {
    /// Leaves out an application whose charm has a fault.
    pub async fn choose(&self, spec: &'a Spec, faults: &mut Faults) -> Result<BTreeMap<String, Choice>> {
        let wishes: Vec<_> = spec.applications.iter().map(|(name, wanted)| self.wish(spec, name, wanted)).collect();
        let (published, (archives, uploaded)) = tokio::try_join!(self.resolve(&wishes), self.read_archives(&wishes))?;
        let (found, mut choices) = (Found { published, archives, uploaded }, BTreeMap::new());
        for wish in &wishes {
            let has_image = self.platform.has_image || wish.wanted.constraints.as_ref().is_some_and(|it| has_image(it));
            if has_image && wish.base.is_none() {
                faults.add(
                    &wish.wanted.place,
                    "the constraint `image-id` needs a `base`, which must be that of the image",
                );
            }
            if let Some(choice) = blame(&wish.wanted.charm.place, self.choice(wish, &found), faults)? {
                if wish.present.is_none() && !self.model.release().allows_base(&choice.base, self.options.force) {
                    faults.add(&wish.wanted.place, format!("this release of Juju does not support {}", choice.base));
                }
                choices.insert(wish.name.to_owned(), choice);
            }
        }
        self.add_outlines(spec, &mut choices, faults).await?;
        Ok(choices)
    }

    fn wish(&self, spec: &Spec, name: &'a str, wanted: &'a At<ApplicationSpec>) -> Wish<'a> {
        let present = self.state.applications.get(name).map(|present| &present.charm);
        let of_machine = wanted.to.iter().filter(|target| target.container.is_none()).find_map(|target| {
            let Host::Machine(id) = &target.host else { return None };
            let existing = self.machines.get(id).and_then(|id| base_of_machine(self.state.status.machine(id)?));
            existing.or_else(|| spec.machines.get(id)?.base.clone())
        });
        let bases =
            [present.and_then(|it| base_of(&it.origin)), wanted.base.clone(), of_machine, self.platform.base.clone()];
        let architectures = [
            present.and_then(|it| it.origin.architecture.clone()),
            wanted.constraints.as_ref().and_then(|it| it.arch.clone()),
            self.platform.architecture.clone(),
        ];
        let architecture = architectures.into_iter().flatten().find(|name| !name.is_empty());
        let mut wish =
            Wish { name, wanted, present, base: bases.into_iter().flatten().next(), architecture, query: None };
        if let Charm::Charmhub(charm) = &wanted.charm.value {
            wish.query = self.query(charm, &wish);
        }
        wish
    }

    fn query(&self, charm: &'a str, wish: &Wish<'_>) -> Option<Query<'a>> {
        let (wanted, present) = (wish.wanted, wish.present.filter(|present| present.name() == charm));
        let followed = present.and_then(ModelCharm::channel);
        // As in a refresh, an application stays on its track unless another is named.
        let channel = match (&wanted.channel, followed.as_ref().and_then(Channel::track)) {
            (Some(asked), Some(track)) if asked.track().is_none() => format!("{track}/{asked}").parse().ok(),
            (asked, _) => asked.clone().or(followed.clone()),
        };
        let stays = channel.as_ref().zip(followed.as_ref()).is_some_and(|(one, other)| same_channel(one, other));
        if stays && wanted.revision.is_some() && wanted.revision == present.map(ModelCharm::number) {
            return None;
        }
        Some(Query {
            charm,
            channel: channel.map(|channel| channel.to_string()),
            revision: wanted.revision,
            base: wish.base.as_ref().map(Base::to_string),
            architecture: self.architecture(wish),
        })
    }

    fn architecture(&self, wish: &Wish<'_>) -> Text {
        wish.architecture.clone().unwrap_or_else(|| self.platform.default_architecture.clone())
    }

    async fn resolve(&self, wishes: &[Wish<'a>]) -> Result<BTreeMap<Query<'a>, Result<ModelCharm>>> {
        let queries: BTreeSet<_> = wishes.iter().filter_map(|wish| wish.query.clone()).collect();
        let answers = all(Vec::from_iter(queries.iter().map(|query| self.ask_charmhub(query)))).await;
        Ok(queries.into_iter().zip(answers).collect())
    }

    async fn ask_charmhub(&self, query: &Query<'_>) -> Result<ModelCharm> {
        let (channel, revision, force) = (query.channel.clone(), query.revision, self.options.force);
        let options = CharmOptions { channel, revision, force, ..CharmOptions::default() }.check(false).await?;
        let base: Option<Base> = query.base.as_deref().map(str::parse).transpose()?;
        self.model.find_on_charmhub(query.charm, &query.architecture, base.as_ref(), &options).await
    }

    async fn read_archives(
        &self,
        wishes: &[Wish<'a>],
    ) -> Result<(BTreeMap<&'a Path, Result<Arc<Archive>>>, BTreeSet<(&'a Path, &'a str)>)> {
        let (mut paths, mut running) = (BTreeSet::new(), BTreeMap::new());
        for wish in wishes {
            let wanted: &'a ApplicationSpec = wish.wanted;
            if let Charm::Path(path) = &wanted.charm.value {
                paths.insert(path.as_path());
                running.extend(wish.present.map(|charm| ((path.as_path(), charm.url.as_str()), charm)));
            }
        }
        let read = all(Vec::from_iter(paths.iter().map(|path| Archive::read(Blob::Path(path.into()))))).await;
        let archives: BTreeMap<_, _> = paths.into_iter().zip(read.into_iter().map(|it| it.map(Arc::new))).collect();
        let (mut pairs, mut comparisons) = (Vec::new(), Vec::new());
        for (pair, charm) in running {
            if let Ok(archive) = &archives[pair.0] {
                pairs.push(pair);
                comparisons.push(self.model.holds_same_files(charm, archive));
            }
        }
        let mut uploaded = BTreeSet::new();
        for (pair, is_same) in pairs.into_iter().zip(all(comparisons).await) {
            uploaded.extend(is_same?.then_some(pair));
        }
        Ok((archives, uploaded))
    }

    fn choice(&self, wish: &Wish<'a>, found: &Found<'a>) -> Result<Choice> {
        let choice = |supply: fn(ModelCharm) -> Supply, charm: ModelCharm, is_different| Choice {
            version: version_of(&charm),
            base: base_of(&charm.origin).or(wish.base.clone()).unwrap_or_default(),
            architecture: self.architecture(wish),
            supply: supply(charm),
            outline: None,
            is_different,
        };
        let unchanged = |present: &ModelCharm| Ok(choice(Supply::Held, present.clone(), false));
        let answer = wish.query.as_ref().map(|query| found.published[query].clone()).transpose()?;
        match (&wish.wanted.charm.value, wish.present, answer) {
            (_, Some(present), Some(next)) if present.channel().is_some() && present.name() == next.name() => {
                let asked = wish.query.as_ref().and_then(|query| query.channel.as_ref()?.parse().ok());
                let mut channels = [asked, next.channel()].into_iter().flatten();
                let stays = present.channel().is_some_and(|own| channels.any(|each| same_channel(&each, &own)));
                if stays && wish.wanted.revision.is_none() && next.number() <= present.number() {
                    return unchanged(present);
                }
                if next.number() != present.number() {
                    return Ok(choice(Supply::Charmhub, next, true));
                }
                // The model has this charm, so only the channel may differ.
                if stays { unchanged(present) } else { Ok(choice(Supply::Held, present.in_channel_of(next), true)) }
            }
            (_, present, Some(next)) => Ok(choice(Supply::Charmhub, next, present.is_some())),
            (Charm::Path(path), present, None) => {
                let archive = found.archives[path.as_path()].clone()?;
                if let Some(present) = present.filter(|it| found.uploaded.contains(&(path.as_path(), it.url.as_str())))
                {
                    return unchanged(present);
                }
                let release = self.model.release();
                let base = choose_base(wish.base.as_ref(), &archive.declared.bases(), self.options.force, &release)?;
                let architecture = wish.architecture.clone().unwrap_or_else(|| built_for(&archive.declared, &base));
                archive.check_for(&release, self.options.force)?;
                archive.declared.check_architecture(&architecture, &base, self.options.force)?;
                // In Juju 2 a local charm's URL has its series, so another application's may not fit.
                let shared = found.uploaded.iter().find(|(own, _)| own == path && !release.uses_series());
                let supply = match shared {
                    Some((_, url)) => Supply::Held(self.model.local_charm(url, &architecture, &base)?),
                    None => Supply::Upload(archive.clone()),
                };
                let outline = Outline::of_archive(&archive).map_err(|error| invalid(error.to_string()))?;
                let version = CharmVersion { name: path.display().to_string(), channel: None, revision: None };
                Ok(Choice {
                    supply,
                    version,
                    base,
                    architecture,
                    outline: Some(outline.into()),
                    is_different: present.is_some(),
                })
            }
            (_, Some(present), None) => unchanged(present),
            (Charm::Charmhub(url) | Charm::Uploaded(url), None, None) => {
                let base = choose_base(wish.base.as_ref(), &[], false, &self.model.release())?;
                Ok(choice(Supply::Held, self.model.local_charm(url, &self.architecture(wish), &base)?, false))
            }
        }
    }

    /// Reads what the charms that the model has declare.
    async fn add_outlines(
        &self,
        spec: &Spec,
        choices: &mut BTreeMap<String, Choice>,
        faults: &mut Faults,
    ) -> Result<()> {
        let held = |choice: &Choice| match &choice.supply {
            Supply::Held(charm) if choice.outline.is_none() => Some(charm.url.clone()),
            _ => None,
        };
        let (urls, facade) =
            (BTreeSet::from_iter(choices.values().filter_map(held)), self.model.connection().charms()?);
        let infos = all(Vec::from_iter(urls.iter().map(|url| facade.charm_info(url)))).await;
        let outlines = infos.into_iter().map(|info| info.map(|info| Arc::new(Outline::of_info(&info))));
        let outlines: BTreeMap<_, _> = urls.into_iter().zip(outlines).collect();
        for (name, choice) in choices {
            if let Some(url) = held(choice) {
                let outline = outlines[&url].clone().map_err(|error| error.context(format_args!("cannot use {url}")));
                choice.outline = blame(&spec.applications[name].charm.place, outline, faults)?;
            }
        }
        Ok(())
    }
}

/// Turns an error that the bundle is to blame for into a fault. Any other, such as a lost connection, is returned.
pub fn blame<T>(place: &Place, result: Result<T>, faults: &mut Faults) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_unauthorized() || error.is_transient() => Err(error),
        Err(error)
            if !matches!(
                error.kind(),
                ErrorKind::Refused | ErrorKind::InvalidInput | ErrorKind::FailedPrecondition
            ) =>
        {
            Err(error)
        }
        result => Ok(faults.check(place, result)),
    }
}
