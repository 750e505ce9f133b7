use juju_api::types::ModelType;
use juju_api::{Controller, ErrorKind, Model};

use super::support::World;

in_every_world![a_model_describes_itself, a_connection_of_the_wrong_kind_is_refused];

async fn a_model_describes_itself(world: &World) {
    let model = world.model().await;
    let status = model.status().await.unwrap();
    assert_eq!(status.model.name, model.name().await.unwrap());
    assert_eq!(model.model_type().await.unwrap(), ModelType::Iaas);
    assert_eq!(status.units().count(), 0);

    let by_name = Model::connect(world.config().model(status.model.name)).await.unwrap();
    assert_eq!(by_name.tag(), model.tag());
}

async fn a_connection_of_the_wrong_kind_is_refused(world: &World) {
    let (controller, model) = (world.controller().await, world.model().await);
    assert_eq!(Model::new(controller.connection().clone()).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Controller::new(model.connection().clone()).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Model::connect(world.config()).await.unwrap_err().kind(), ErrorKind::InvalidConfig);
}
