//! The constraints of a model and of its applications.

use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    use api::{Application, ModelConfig};
    routes.read(ModelConfig::GET_MODEL_CONSTRAINTS, "", |model, ()| Ok(model.constraints.clone()));
    routes.write(ModelConfig::SET_MODEL_CONSTRAINTS, "constraints", |model, request| {
        check(&request.constraints)?;
        model.constraints = request.constraints;
        Ok(())
    });
    routes.read_each(Application::GET_CONSTRAINTS, "tag", |model, Entity { tag, .. }| {
        Ok(model.application(tag.id())?.constraints.clone())
    });
    routes.write(Application::SET_CONSTRAINTS, "application constraints", |model, request| {
        let application = model.application_mut(&request.application)?;
        ensure(!application.charm.meta.subordinate, || {
            failure("constraints do not apply to subordinate applications")
        })?;
        check(&request.constraints)?;
        application.constraints = request.constraints;
        Ok(())
    });
}

/// Juju 3 takes an unknown space, and fails the machine later. Here no machine is placed by its space.
pub fn check(constraints: &Constraints) -> Result<()> {
    let other = constraints.spaces.iter().flatten().find(|space| *space != "alpha");
    other.map_or(Ok(()), |space| Err(unmodelled(format_args!("the constraint `spaces={space}`"))))
}

impl Model {
    /// Returns what a new machine gets: its own constraints, and the model's for the rest.
    pub fn machine_constraints(&self, own: &Constraints) -> Result<Constraints> {
        let mut merged = json!(self.constraints);
        for (key, value) in json!(own).as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            merged[key] = value.clone();
        }
        serde_json::from_value(merged).map_err(failure)
    }
}
