//! Asking the controller for a model that is known only by name.

use juju_api::{Config, Credentials};
use serde_json::json;

use crate::support::*;

const NEW: &str = "dddddd55-0000-4000-8000-000000000005";
const BOBS_NEW: &str = "eeeeee66-0000-4000-8000-000000000006";

fn controller() -> Controller {
    let mut controller = Controller::default();
    controller.models = vec![
        json!({"name": "new", "uuid": BOBS_NEW, "qualifier": "bob"}),
        json!({"name": "new", "uuid": NEW, "owner-tag": "user-admin"}),
    ];
    controller
}

#[tokio::test]
async fn a_cached_model_costs_one_login() {
    let (files, controller) = (Files::usual(), controller());
    controller.connect(files.store().model("blog").unwrap()).await.unwrap();
    assert_eq!(controller.heard().len(), 1);
}

#[tokio::test]
async fn a_model_that_the_cache_lacks_is_asked_for_and_not_written_down() {
    let files = Files::usual();
    for (reference, uuid) in [("new", NEW), ("bob/new", BOBS_NEW), ("eeeeee", BOBS_NEW)] {
        let controller = controller();
        controller.connect(files.store().model(reference).unwrap()).await.unwrap();
        let heard = controller.heard();
        let steps: Vec<_> = heard.iter().map(|call| (call.model.as_deref(), &*call.method)).collect();
        assert_eq!(steps, [(None, "Login"), (None, "ListModels"), (Some(uuid), "Login")]);
        assert_eq!(heard[1].params, json!({"tag": "user-admin"}));
    }
    assert_eq!(std::fs::read_to_string(files.path("models.yaml")).unwrap(), MODELS);
}

#[tokio::test]
async fn explicit_details_can_name_a_model_and_the_last_choice_wins() {
    let config = Config::new(["127.0.0.1:17070"]).credentials(Credentials::password("bob", "pw"));
    for (config, expected) in [
        (config.clone().model_uuid(SHOP).model("new"), Some(BOBS_NEW)),
        (config.clone().model(BLOG), Some(BLOG)),
        (config.clone().model("new").model_uuid(SHOP), Some(SHOP)),
        (config.clone().model("new").without_model(), None),
    ] {
        let controller = controller();
        controller.connect(config).await.unwrap();
        assert_eq!(controller.heard().pop().unwrap().model.as_deref(), expected);
    }

    let controller = controller();
    assert_says(controller.connect(config.model("My Model")).await, &["invalid model name"]);
    assert!(controller.heard().is_empty());
}

#[tokio::test]
async fn a_model_that_nobody_knows_is_not_found() {
    let files = Files::usual();
    let outcome = controller().connect(files.store().model("gone").unwrap()).await;
    assert!(outcome.as_ref().is_err_and(|error| error.is_not_found()));
    assert_says(outcome, &["\"gone\"", "admin", "admin/new, bob/new"]);
}
