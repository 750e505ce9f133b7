//! A model's configuration.

use super::config::coerce;
use crate::fake::prelude::*;

/// A few of Juju's settings. Any other key is kept as given, as Juju keeps one that it does not know.
fn defaults() -> [(&'static str, Value); 11] {
    [
        ("automatically-retry-hooks", json!(true)),
        ("default-base", json!("")),
        ("default-space", json!("")),
        ("development", json!(false)),
        ("enable-os-refresh-update", json!(true)),
        ("enable-os-upgrade", json!(true)),
        ("firewall-mode", json!("instance")),
        ("logging-config", json!("<root>=INFO")),
        ("resource-tags", json!("")),
        ("test-mode", json!(false)),
        ("update-status-hook-interval", json!("5m")),
    ]
}

impl Model {
    fn fixed_config(&self) -> Map<Value> {
        map([
            ("name", json!(self.name)),
            ("uuid", json!(self.tag.id())),
            ("type", json!(self.provider)),
            ("agent-version", json!(self.release().version())),
        ])
    }

    pub fn full_config(&self) -> Map<ConfigValue> {
        let from = |source| move |value| ConfigValue::default().with_value(value).with_source(source);
        let mut config = map(defaults().map(|(key, value)| (key, from("default")(value))));
        let charmhub = json!(format!("http://127.0.0.1:{}", self.settings.charmhub_port));
        config.insert("charmhub-url", from("default")(charmhub));
        for (key, value) in self.config.clone().into_iter().chain(self.fixed_config()) {
            config.insert(key, from("model")(value));
        }
        config
    }

    pub fn set_config(&mut self, settings: Map<Value>) -> Result<()> {
        let (fixed, defaults) = (self.fixed_config(), map(defaults()));
        let mut config = self.config.clone();
        for (key, value) in settings {
            if let Some(own) = fixed.get(&key) {
                ensure(*own == value, || failure(format_args!("cannot change {key} from {own} to {value}")))?;
            } else if defaults.get(&key).is_some_and(Value::is_boolean) {
                let flag = coerce("boolean", &value);
                config.insert(&key, flag.ok_or_else(|| failure(format_args!("{key}: expected bool, got {value}")))?);
            } else {
                config.insert(key, value);
            }
        }
        self.config = config;
        Ok(())
    }

    pub fn default_base(&self) -> Option<Base> {
        self.config.get("default-base")?.as_str()?.parse().ok()
    }
}

pub fn route(routes: &mut Routes) {
    use api::ModelConfig as Config;
    routes.read(Config::MODEL_GET, "", |model, ()| Ok(model.full_config()));
    routes.write(Config::MODEL_SET, "", Model::set_config);
    routes.write(Config::MODEL_UNSET, "", |model, keys| {
        model.config.retain(|key, _| !keys.contains(key));
        Ok(())
    });
}
