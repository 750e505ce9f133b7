//! The fake's Charmhub.

use juju_api::{Deploy, ErrorKind, Refresh};
use juju_api_testing::{FakeCharm, Release};

use crate::Scene;

#[tokio::test(start_paused = true)]
async fn a_channel_gives_its_newest_revision_and_a_refresh_follows_it() {
    for &release in Release::ALL {
        let scene = Scene::new(release).await;
        let publish =
            |channel| scene.fake.publish(FakeCharm::new("blog").channel(channel).resource("theme", "theme.zip"));
        publish("2/stable").unwrap();
        publish("2/edge").unwrap();
        let deploy = |name: &str, channel| Deploy::new("blog").name(name).channel(channel);
        let blog = scene.model.deploy(deploy("blog", "2/beta")).await.unwrap();
        assert_eq!(blog.revision, 1);
        assert_eq!(scene.model.deploy(deploy("next", "2/edge")).await.unwrap().revision, 2);
        assert_eq!(scene.model.deploy(deploy("old", "2/edge").revision(1)).await.unwrap().revision, 1);
        assert!(scene.model.deploy(deploy("none", "3/stable")).await.unwrap_err().is_not_found());
        scene.settle();

        publish("2/stable").unwrap();
        assert_eq!(blog.refresh(Refresh::new()).await.unwrap().revision, 3);
        let runs = async || scene.model.status().await.unwrap().unit("blog/0").unwrap().charm.clone();
        assert_eq!(runs().await, blog.charm);
        scene.settle();
        assert_eq!(runs().await, "");
        assert_eq!(blog.refresh(Refresh::new().revision(2)).await.unwrap().revision, 2);
    }
}

#[tokio::test(start_paused = true)]
async fn bad_charms_are_refused() {
    let scene = Scene::new(Release::Juju3_6).await;
    let blog = || FakeCharm::new("blog");
    for charm in [FakeCharm::new("My Blog"), blog().channel("a/b/c/d"), blog().base("jammy")] {
        assert_eq!(scene.fake.publish(charm).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    assert_eq!(FakeCharm::from_archive(b"not a zip").unwrap_err().kind(), ErrorKind::InvalidInput);
    let error = scene.model.deploy("blog").await.unwrap_err();
    assert!(error.is_not_found() && error.to_string().contains("publish"), "{error}");
}
