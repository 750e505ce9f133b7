//! Every declared method, by its wire name, as a way to decode JSON and encode it again.

use std::any::Any;
use std::sync::LazyLock;

use juju_api::types::{Delta, DeltaEntity, Version};
use juju_api::{Method, Output, Wire};
use juju_api_facades::__private::{FacadeInfo, MethodInfo, Visitor, method, visit};
use serde_json::{Value, json};

type Echo = fn(&'static MethodInfo, &str) -> juju_api::Result<String>;

pub struct Codec {
    pub info: &'static MethodInfo,
    params: Echo,
    response: Echo,
}

#[derive(Default)]
pub struct Declarations {
    pub facades: Vec<&'static FacadeInfo>,
    pub methods: Vec<Codec>,
}

pub static DECLARED: LazyLock<Declarations> = LazyLock::new(|| {
    let mut declarations = Declarations::default();
    visit(&mut declarations);
    declarations
});

/// The declarations that can make this call. There are several if the method has siblings.
pub fn find(facade: &str, version: u32, name: &str, release: Option<&Version>) -> impl Iterator<Item = &'static Codec> {
    DECLARED.methods.iter().filter(move |Codec { info, .. }| {
        (info.name, info.facade.name) == (name, facade)
            && info.versions.contains(&version)
            && info.releases.admit(release)
    })
}

impl Visitor for Declarations {
    fn facade(&mut self, info: &'static FacadeInfo) {
        self.facades.push(info);
    }

    fn method<P: Wire + Default, R: Output>(&mut self, method: Method<P, R>) {
        self.methods.push(Codec { info: method.info(), params: echo_params::<P>, response: echo_response::<R> });
    }
}

impl Codec {
    pub fn echo_params(&self, json: &str) -> Result<Value, String> {
        let echo = (self.params)(self.info, json).map_err(|error| error.to_string())?;
        Ok(serde_json::from_str(&echo).unwrap())
    }

    pub fn echo_response(&self, json: &str) -> Result<Value, String> {
        match (self.response)(self.info, json) {
            Ok(echo) => Ok(serde_json::from_str(&echo).unwrap()),
            // The reply was `{result, error}`, and the caller gets the error.
            Err(ref error) if let Some(refusal) = error.server_error() => {
                let form = self.info.form;
                Ok(match form.error_key.filter(|_| form.list_key.is_none()).unwrap_or("error") {
                    "errors" => json!({ "errors": refusal.message.split('\n').collect::<Vec<_>>() }),
                    key => json!({ key: refusal }),
                })
            }
            Err(error) => Err(error.to_string()),
        }
    }
}

// Each is generic over one type and not the pair, so that fewer copies are compiled.
fn echo_params<P: Wire + Default>(info: &'static MethodInfo, json: &str) -> juju_api::Result<String> {
    let method = method::<P, ()>(info);
    Ok(method.encode_params(&method.decode_params(json)?))
}

fn echo_response<R: Output>(info: &'static MethodInfo, json: &str) -> juju_api::Result<String> {
    let method = method::<(), R>(info);
    let response = method.decode_response(json)?;
    refuse_untyped_deltas(&response)?;
    Ok(method.encode_response(&response))
}

/// Such a delta would come back whole, and hide that its type does not fit.
fn refuse_untyped_deltas(response: &dyn Any) -> juju_api::Result<()> {
    for delta in response.downcast_ref::<Vec<Delta>>().into_iter().flatten() {
        if let DeltaEntity::Untyped { kind, problem, .. } = &delta.entity {
            let message = format!("a delta of kind {kind:?} is untyped: {problem:?}");
            return Err(juju_api::Error::new(juju_api::ErrorKind::BadReply, message));
        }
    }
    Ok(())
}
