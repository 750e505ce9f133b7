//! Applies that lose the controller part of the way.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use juju_api::bundle::Bundle;
use juju_api::transport::{Reply, Request, Transport, TransportError, TransportErrorKind, async_trait};
use juju_api::{AddMachine, Model};

use super::{Project, SHOP, converge, layout};
use crate::operations::support::World;

in_every_world![an_apply_that_is_cut_again_and_again_doubles_nothing];

/// Passes on this many writes. The next reaches the controller but its reply is lost, and later ones are not sent.
struct Cut(Arc<dyn Transport>, Arc<AtomicU32>, u32);

#[async_trait]
impl Transport for Cut {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        if request.description.is_none_or(|it| it.is_read_only()) || request.facade == "Admin" {
            return self.0.call(request).await;
        }
        let (number, lost) =
            (self.1.fetch_add(1, Ordering::Relaxed), TransportError::new(TransportErrorKind::Closed, "cut"));
        if number > self.2 {
            return Err(lost);
        }
        let reply = self.0.call(request).await;
        if number == self.2 { Err(lost) } else { reply }
    }
}

/// Returns whether the apply got to its end.
pub async fn cut_apply(world: &World, model: &Model, bundle: &Bundle, writes: u32) -> bool {
    let count = Arc::new(AtomicU32::new(0));
    let config = world.config().model_uuid(model.tag().id()).middleware(move |inner| Cut(inner, count.clone(), writes));
    let outcome = Model::connect(config).await.unwrap().plan(bundle).await.unwrap().apply().await;
    outcome.inspect_err(|error| assert!(error.to_string().contains("cut"), "{error}")).is_ok()
}

async fn an_apply_that_is_cut_again_and_again_doubles_nothing(world: &World) {
    let (model, project) = (world.model().await, Project::new());
    // It fits the bundle's machines, but is someone else's.
    model.add_machine(AddMachine::new().base("ubuntu@22.04").constraints("mem=2G")).await.unwrap();
    let bundle = project.bundle(&SHOP.replace("  alone: {charm: ./db, num_units: 1}\n", ""));
    let mut cuts = 0;
    while !cut_apply(world, &model, &bundle, 0).await {
        cuts += 1;
        assert!(cuts < 40, "{}", model.plan(&bundle).await.unwrap());
    }
    assert!(cuts > 15, "only {cuts} writes were cut");
    converge(&model, &bundle).await;
    assert_eq!(layout(&model).await, ["", "[spare/1]", "db/0[web/0]", "db/1[web/1]", "spare/0"]);
    assert_eq!(model.machine("1").unwrap().annotations().await.unwrap()["rack"], "a");
    assert!(model.annotations().await.unwrap().is_empty());
}
