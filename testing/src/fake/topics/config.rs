//! An application's configuration.

use super::applications::Application;
use super::charms::channel_text;
use crate::fake::prelude::*;
use crate::fake::yaml::{self, text_of};

const TRUST: &str = "trust";

/// Reads a value as an option of this type. Any type can be given as text.
pub fn coerce(kind: &str, value: &Value) -> Option<Value> {
    let text = text_of(value);
    match kind {
        "int" => text.parse::<i64>().ok().map(Value::from),
        "float" => text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from),
        "boolean" => match text.as_str() {
            "true" | "True" | "TRUE" | "t" | "T" | "1" => Some(true.into()),
            "false" | "False" | "FALSE" | "f" | "F" | "0" => Some(false.into()),
            _ => None,
        },
        _ => value.is_string().then(|| value.clone()),
    }
}

/// Joins the two forms in which a request carries settings. The YAML has them under the application's name.
pub fn settings(application: &str, yaml: &str, texts: &Map<Text>) -> Result<Map<Value>> {
    let mut settings = Map::new();
    let document = yaml::parse(yaml).map_err(|why| failure(format_args!("cannot parse settings data: {why}")))?;
    if !document.is_null() {
        let own = document[application].as_object();
        settings.extend(own.ok_or_else(|| failure(format_args!("no settings found for {application:?}")))?.clone());
    }
    settings.extend(texts.clone());
    Ok(settings)
}

impl Application {
    /// All or nothing. Null resets an option.
    pub fn configure(&mut self, settings: Map<Value>) -> Result<()> {
        let (mut config, mut is_trusted) = (self.config.clone(), self.is_trusted);
        for (name, value) in settings {
            let kind =
                if name == TRUST { Some("boolean") } else { self.charm.options.get(&name).map(|it| &*it.r#type) };
            let kind = kind.ok_or_else(|| failure(format_args!("unknown option {name:?}")))?;
            let mismatch = || failure(format_args!("option {name:?} expected {kind}, got {value}"));
            let value = if value.is_null() { None } else { Some(coerce(kind, &value).ok_or_else(mismatch)?) };
            match value {
                value if name == TRUST => is_trusted = value == Some(Value::Bool(true)),
                Some(value) => drop(config.insert(name, value)),
                None => drop(config.remove(name)),
            }
        }
        (self.config, self.is_trusted) = (config, is_trusted);
        Ok(())
    }

    fn describe_config(&self) -> Map<Value> {
        map(self.charm.options.iter().map(|(name, option)| (name, describe(option, self.config.get(name)))))
    }
}

fn describe(option: &CharmOption, set: Option<&Value>) -> Value {
    let mut described = json!({"description": option.description, "type": option.r#type, "source": "unset"});
    if !option.default.is_null() {
        (described["default"], described["value"]) = (option.default.clone(), option.default.clone());
        described["source"] = "default".into();
    }
    if let Some(value) = set.filter(|value| **value != option.default) {
        (described["value"], described["source"]) = (value.clone(), "user".into());
    }
    described
}

pub fn route(routes: &mut Routes) {
    use api::Application as Applications;
    routes.read(Applications::GET, "application branch", |model, request| {
        check_branch(&request.branch)?;
        let application = model.application(&request.application)?;
        let trust = CharmOption::default().with_type("bool").with_default(false);
        let trust = trust.with_description("Whether the application may use the model's cloud credential");
        Ok(ApplicationGetResults::default()
            .with_application(request.application)
            .with_charm(&application.charm.meta.name)
            .with_config(application.describe_config())
            .with_application_config([(TRUST, describe(&trust, Some(&application.is_trusted.into())))])
            .with_constraints(application.constraints.clone())
            .with_base(application.origin.base.clone())
            .with_channel(channel_text(&application.origin))
            .with_endpoint_bindings(application.bindings()))
    });
    routes.read_each(Applications::GET_CONFIG, "tag", |model, Entity { tag, .. }| {
        Ok(model.application(tag.id())?.describe_config().into())
    });
    routes.read_each(Applications::CHARM_CONFIG, "application branch", |model, request| {
        check_branch(&request.branch)?;
        Ok(model.application(&request.application)?.describe_config().into())
    });
    routes.write_each(Applications::SET_CONFIGS, "application generation config config_yaml", |model, request| {
        check_branch(&request.generation)?;
        let settings = settings(&request.application, request.config_yaml.expose(), request.config.expose())?;
        change(model, &request.application, settings)?;
        tell_units(model, &request.application)
    });
    routes.write_each(Applications::UNSET_APPLICATIONS_CONFIG, "application branch options", |model, request| {
        check_branch(&request.branch)?;
        change(model, &request.application, map(request.options.into_iter().map(|name| (name, Value::Null))))?;
        // Juju 4 tells the units only when options are next set.
        if model.release().pick(true, false) { tell_units(model, &request.application) } else { Ok(()) }
    });
}

pub fn check_branch(branch: &str) -> Result<()> {
    ensure(matches!(branch, "" | "master"), || unmodelled("a model branch"))
}

fn change(model: &mut Model, name: &str, settings: Map<Value>) -> Result<()> {
    let code = model.release().pick(ErrorCode::Unset, ErrorCode::NotValid);
    let application = model.application_mut(name)?;
    let before = (application.config.clone(), application.is_trusted);
    // Juju 4 has a code for an unknown option, but none for a value of the wrong type.
    let is_known = |key: &Text| key == TRUST || application.charm.options.contains_key(key);
    let code = if settings.keys().all(is_known) { ErrorCode::Unset } else { code };
    application.configure(settings).map_err(|error| refusal(code, ServerError::from(&error).message))?;
    application.has_untold_config |= (&application.config, application.is_trusted) != (&before.0, before.1);
    Ok(())
}

fn tell_units(model: &mut Model, name: &str) -> Result<()> {
    let is_due = std::mem::take(&mut model.application_mut(name)?.has_untold_config);
    if is_due { model.run_hooks(name, "config-changed") } else { Ok(()) }
}
