//! The files and images that go with a charm. Only their sizes and hashes are kept.

use super::applications::Application;
use crate::fake::prelude::*;
use crate::fake::state::new_uuid;

impl Application {
    fn declared_resource(&self, application: &str, name: &str) -> Result<Resource> {
        let declared = self.charm.meta.resources.get(name).ok_or_else(|| not_found("charm resource", name))?;
        let resource = blank(application, name).with_type(&declared.r#type).with_path(&declared.path);
        let resource = resource.with_description(&declared.description);
        Ok(if self.origin.source == "local" { resource } else { resource.with_origin("store").with_revision(1) })
    }

    /// A number picks a revision on Charmhub, and anything else is a file that the client will upload.
    pub fn choose_resources(&mut self, own_name: &str, wanted: &Map<Text>) -> Result<Vec<PendingResourceUpload>> {
        let mut uploads = Vec::new();
        for name in self.charm.clone().meta.resources.keys().chain(wanted.keys()) {
            if self.resources.contains_key(name) {
                continue;
            }
            let mut resource = self.declared_resource(own_name, name)?;
            match wanted.get(name).map(|choice| (choice, choice.parse())) {
                Some((_, Ok(revision))) => resource.revision = revision,
                Some((file, Err(_))) => {
                    (resource.origin, resource.revision) = ("upload".into(), 0);
                    let upload = PendingResourceUpload::default().with_name(name).with_filename(file);
                    uploads.push(upload.with_type(&resource.r#type));
                }
                None => {}
            }
            self.resources.insert(name, resource);
        }
        Ok(uploads)
    }
}

impl Model {
    /// Gives an application the resources with these pending ids, and defaults for those it still lacks.
    pub fn attach_resources(&mut self, own_name: &str, application: &mut Application, ids: &Map<Text>) -> Result<()> {
        for (name, id) in ids {
            application.declared_resource(own_name, name)?;
            let resource = self.resource_mut(own_name, name, Some(id))?;
            application.resources.insert(name, resource.clone().with_pending_id(""));
        }
        self.pending_resources.retain(|id, _| ids.values().all(|used| used != id));
        application.choose_resources(own_name, &Map::new()).map(drop)
    }

    /// Juju 4 keeps nothing pending for an application that exists: it replaces the resource at once.
    fn reserve(&mut self, id: &Text, resource: Resource) -> Result<()> {
        let is_4 = self.release().is_4();
        match self.applications.get_mut(&resource.application).filter(|_| is_4) {
            Some(application) => {
                let missing = || failure(format_args!("resource {:?}: resource not found", resource.name));
                let present = application.resources.get_mut(&resource.name).ok_or_else(missing)?;
                *present = resource.with_id(id);
            }
            None => drop(self.pending_resources.insert(id.clone(), resource.with_pending_id(id))),
        }
        Ok(())
    }

    pub fn resource_mut(&mut self, application: &str, name: &str, pending_id: Option<&str>) -> Result<&mut Resource> {
        let found = match pending_id {
            Some(id) if self.pending_resources.contains_key(id) => {
                self.pending_resources.get_mut(id).filter(|it| it.application == application && it.name == name)
            }
            _ => {
                let resource = self.application_mut(application)?.resources.get_mut(name);
                resource.filter(|it| pending_id.is_none_or(|id| it.id == id))
            }
        };
        found.ok_or_else(|| not_found("resource", format_args!("{application}/{name}")))
    }
}

fn blank(application: &str, name: &str) -> Resource {
    let resource = Resource::default().with_id(format!("{application}/{name}")).with_origin("upload");
    resource.with_application(application).with_name(name)
}

pub fn route(routes: &mut Routes) {
    routes.write(api::Resources::ADD_PENDING_RESOURCES, "tag url charm_origin resources", |model, request| {
        let add = |it: CharmResource| {
            let id = Text::from(new_uuid());
            let revision = if it.origin == "store" && it.revision < 0 { 1 } else { it.revision };
            let resource = blank(request.tag.id(), &it.name).with_type(it.r#type).with_path(it.path);
            let resource = resource.with_description(it.description.unwrap_or_default());
            model.reserve(&id, resource.with_origin(it.origin).with_revision(revision)).map(|()| id)
        };
        request.resources.into_iter().map(add).collect()
    });
    routes.read(api::Charms::LIST_CHARM_RESOURCES, "charm_url charm_origin", |model, charms| {
        let newest = |name: &Text| CharmResourceResult::default().with_name(name).with_origin("store").with_revision(1);
        charms.iter().map(|it| Ok(model.charm(&it.charm_url)?.meta.resources.keys().map(newest).collect())).collect()
    });
    routes.read_each(api::Resources::LIST_RESOURCES, "tag", |model, Entity { tag, .. }| {
        Ok(ResourcesResult::default().with_resources(model.application(tag.id())?.resources.values().cloned()))
    });
}
