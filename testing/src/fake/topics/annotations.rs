//! Annotations.

use crate::fake::prelude::*;

impl Model {
    fn has(&self, tag: &Tag) -> bool {
        let id = tag.id();
        match tag.kind() {
            ModelTag::KIND => self.tag.id() == id,
            ApplicationTag::KIND => self.applications.contains_key(&*id),
            UnitTag::KIND => self.units.contains_key(&*id),
            MachineTag::KIND => self.machines.contains_key(&*id),
            _ => false,
        }
    }

    fn check_annotated(&self, tag: &Tag) -> Result<()> {
        // Juju 3 tells nobody what does not exist.
        ensure(self.has(tag), || self.release().pick(permission_denied(), not_found(tag.kind(), tag.id())))
    }

    pub fn prune_annotations(&mut self) {
        let mut annotations = std::mem::take(&mut self.annotations);
        annotations.retain(|tag, entries| self.has(tag) && !entries.is_empty());
        self.annotations = annotations;
    }
}

pub fn route(routes: &mut Routes) {
    routes.read_each(api::Annotations::GET, "tag", |model, Entity { tag, .. }| {
        model.check_annotated(&tag)?;
        let annotations = model.annotations.get(&tag).cloned().unwrap_or_default();
        Ok(AnnotationsGetResult::default().with_entity(tag).with_annotations(annotations))
    });
    routes.write(api::Annotations::SET, "entity annotations", |model, changes| {
        // Juju lists only the failures.
        Ok(changes.into_iter().map(|change| set(model, change)).filter(Result::is_err).collect())
    });
}

fn set(model: &mut Model, change: EntityAnnotations) -> Result<()> {
    model.check_annotated(&change.entity)?;
    change
        .annotations
        .keys()
        .try_for_each(|key| ensure(!key.contains('.'), || failure(format!("invalid key {key:?}"))))?;
    let annotations = model.annotations.entry(change.entity).or_default();
    annotations.extend(change.annotations);
    annotations.retain(|_, value| !value.is_empty());
    model.prune_annotations();
    Ok(())
}
