//! Operations through the fake when it poses as JAAS.

use juju_api::types::ErrorCode;
use juju_api::{AddUser, Controller, Deploy, Offer, Remove};
use juju_api_testing::{FakeController, Release};

use crate::operations::support::TestCharm;

/// On loopback, so that the real dialer must send its version.
async fn jaas(release: Release) -> (FakeController, Controller) {
    let fake = FakeController::builder().jaas().release(release).start().await.unwrap();
    let controller = Controller::connect(fake.config()).await.unwrap();
    assert_eq!(controller.connection().server_version().unwrap().major, 3);
    (fake, controller)
}

#[tokio::test]
async fn storage_is_guarded_by_the_release_of_the_model() {
    let charm = TestCharm::db().metadata("storage: {data: {type: block}}").pack();
    for &release in Release::ALL {
        let (_fake, controller) = jaas(release).await;
        let model = controller.add_model("shop").await.unwrap();
        model.deploy(Deploy::local(charm.path()).storage("data", "cloud")).await.unwrap();
        let error = controller.destroy_model("shop", Remove::new()).await.unwrap_err();
        assert_eq!(error.code(), Some(&ErrorCode::HasPersistentStorage));
        let released = controller.destroy_model("shop", Remove::new().release_storage()).await;
        assert_eq!(released.err().map(|error| error.is_unsupported()), (release == Release::Juju4_0).then_some(true));
    }
}

#[tokio::test]
async fn an_offer_has_an_owner_and_follows_the_release_of_its_model() {
    let (_fake, controller) = jaas(Release::Juju4_0).await;
    controller.add_model("shop").await.unwrap().deploy(TestCharm::db().pack().path()).await.unwrap();
    let offer = Offer::new("shop", "db:sql");
    assert!(controller.offer(offer.clone().description("mine")).await.unwrap_err().is_unsupported());
    assert_eq!(controller.offer(offer).await.unwrap().to_string(), "admin/shop.db");
}

#[tokio::test]
async fn the_caller_is_the_only_user() {
    let (_fake, controller) = jaas(Release::Juju3_6).await;
    assert!(controller.add_user(AddUser::new("ann", "password")).await.unwrap_err().is_unauthorized());
    let users = controller.users().await.unwrap();
    assert_eq!(users.iter().map(|user| &user.username).collect::<Vec<_>>(), ["admin"]);
}
