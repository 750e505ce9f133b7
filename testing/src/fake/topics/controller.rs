//! What the controller says about itself.

use crate::fake::prelude::*;

pub fn route(routes: &mut Routes) {
    routes.on(api::Pinger::PING, "", |_, ()| Ok(()));
    routes.on(api::Controller::CONTROLLER_VERSION, "", |call, ()| {
        Ok(ControllerVersionResults::default().with_version(call.state.settings.release.version().to_string()))
    });
    routes.on(api::Controller::CONTROLLER_CONFIG, "", |call, ()| {
        Ok(map([
            ("controller-name", json!("fake")),
            ("controller-uuid", json!(call.state.tag.id())),
            ("ca-cert", json!(call.peer.ca_cert)),
            ("api-port", json!(call.peer.addresses.get(call.peer.node).map(|address| address.port()))),
        ])
        .into())
    });
    routes.on_each(api::Controller::CONTROLLER_API_INFO_FOR_MODELS, "tag", |call, model| {
        call.state.model(model.tag.id())?;
        let addresses = call.peer.addresses.iter().map(ToString::to_string);
        Ok(ControllerApiInfoResult::default().with_addresses(addresses).with_ca_cert(call.peer.ca_cert.as_str()))
    });
}
