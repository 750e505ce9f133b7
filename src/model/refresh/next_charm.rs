//! Chooses the charm that a refresh moves to, and gets it into the model.

use crate::Result;
use crate::charm::{Archive, CheckedOptions, Metadata, base_of, choose_base};
use crate::error::{bad_reply, invalid};
use crate::model::Application;
use crate::model::charms::{CHARMHUB, ModelCharm, name_in};
use crate::types::{Base, Channel, Resource, Text};

impl Application {
    pub(super) async fn next_from_archive(
        &self,
        present: &ModelCharm,
        archive: Archive,
        base: Option<Base>,
        resources: &[Resource],
        options: &CheckedOptions,
    ) -> Result<(ModelCharm, Metadata)> {
        let (model, declared) = (self.model(), &archive.declared);
        let name = model.metadata_of(present).await?.name;
        if name != declared.name {
            return Err(invalid(format!("{self} runs the charm {name}, but the file holds {}", declared.name)));
        }
        archive.check_for(&model.release(), options.force)?;
        declared.check_resources(options)?;
        model.check_images(declared, options, resources).await?;
        let wanted = base.or_else(|| base_of(&present.origin));
        let base = choose_base(wanted.as_ref(), &declared.bases(), options.force_base, &model.release())?;
        let architecture = present.origin.architecture.clone().unwrap_or_default();
        check_architecture(declared, &architecture, &base, options)?;
        Ok((model.upload_charm(&archive, &architecture, &base, &options.observer).await?, archive.declared))
    }

    pub(super) async fn next_from_charmhub(
        &self,
        present: &ModelCharm,
        switch: Option<Text>,
        base: Option<Base>,
        options: &mut CheckedOptions,
    ) -> Result<(ModelCharm, Metadata)> {
        let (model, ModelCharm { url, origin }) = (self.model(), present);
        if origin.source != CHARMHUB && switch.is_none() && options.channel.is_none() {
            let message = format!("{self} runs {url}, which is not from Charmhub");
            return Err(invalid(format!("{message}; use `Refresh::local`, or name a `channel` there")));
        }
        let name = switch.as_deref().or(name_in(url)).ok_or_else(|| bad_reply("a charm's URL has no name"))?;
        let present = present.clone().deployed_as(self.clone());
        options.channel = match (options.channel.take(), present.channel) {
            (Some(asked), Some(present)) if switch.is_none() => Some(on_track_of(&present, asked)?),
            (asked, present) => asked.or(present),
        };
        let base = base.unwrap_or(present.base);
        let wanted = Some(&base).filter(|base| !base.name.is_empty());
        let mut charm = model.find_on_charmhub(name, &present.architecture, wanted, options).await?;
        if charm.url == *url {
            // The model has this charm, so only the channel may differ.
            charm = ModelCharm { url: url.clone(), origin: origin.clone() }.in_channel_of(charm);
        } else {
            charm = model.add_from_charmhub(charm, options.force).await?;
        }
        let declared = model.metadata_of(&charm).await?;
        declared.check_resources(options)?;
        if options.revision.is_some() && charm.url != *url {
            check_architecture(&declared, &present.architecture, &base, options)?;
        }
        Ok((charm, declared))
    }
}

/// A subordinate runs on the machines of its principals, whatever architecture its origin names.
fn check_architecture(declared: &Metadata, architecture: &str, base: &Base, options: &CheckedOptions) -> Result<()> {
    declared.check_architecture(architecture, base, options.force || declared.subordinate || architecture.is_empty())
}

fn on_track_of(present: &Channel, asked: Channel) -> Result<Channel> {
    match (present.track(), asked.track()) {
        (Some(track), None) => Ok(format!("{track}/{asked}").parse()?),
        _ => Ok(asked),
    }
}
