//! Our client of Charmhub beside the CLI's, on the same stand-ins.

use juju_api::Model;
use juju_api::charmhub::{Charmhub, DownloadCharm};
use juju_api_testing::{FakeCharm, FakeController};
use serde_json::Value;

use super::stand_in;
use crate::programs::juju;

#[tokio::test(flavor = "multi_thread")]
async fn a_download_is_the_one_that_the_cli_gets() {
    let (url, directory) = (stand_in::start().await, tempfile::tempdir().unwrap());
    let (hub, ours) = (Charmhub::at(&url), directory.path().join("ours.charm"));
    let theirs = directory.path().join("theirs.charm");
    for (fetch, flag, revision) in [
        (DownloadCharm::new("db").channel("14/edge"), "--channel=14/edge", 4),
        (DownloadCharm::new("db").base("ubuntu@20.04"), "--base=ubuntu@20.04", 2),
        (DownloadCharm::new("db").revision(3), "--revision=3", 3),
    ] {
        assert_eq!(hub.download(fetch, &ours).await.unwrap(), revision);
        let args =
            ["download", "db", flag, "--no-progress", "--charmhub-url", &url, "--filepath", theirs.to_str().unwrap()];
        juju(directory.path(), &args, "");
        assert_eq!(std::fs::read(&ours).unwrap(), std::fs::read(&theirs).unwrap(), "{flag}");
    }
    for fetch in [DownloadCharm::new("absent"), DownloadCharm::new("db").channel("15/beta")] {
        assert!(hub.download(fetch, &ours).await.unwrap_err().is_not_found());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_search_and_a_description_say_what_the_cli_says() {
    let (fake, directory) = (FakeController::start().await.unwrap(), tempfile::tempdir().unwrap());
    fake.publish(FakeCharm::new("blog").channel("2/edge").revision(41).base("ubuntu@24.04")).unwrap();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();
    let url = model.config().await.unwrap()["charmhub-url"].value.as_str().unwrap().to_owned();
    let hub = Charmhub::at(&url);
    let cli = |command, word| {
        let printed = juju(directory.path(), &[command, word, "--charmhub-url", &url, "--format=json"], "");
        serde_json::from_str::<Value>(&printed).unwrap()
    };

    let (ours, theirs) = (hub.find("pg").await.unwrap(), cli("find", "pg"));
    assert_eq!([&theirs[0]["name"], &theirs[0]["publisher"]], [&*ours[0].name, &*ours[0].publisher]);
    let (ours, theirs) = (hub.info("blog").await.unwrap().releases.remove(0), cli("info", "blog"));
    let theirs = &theirs["channels"]["2"]["edge"][0];
    assert_eq!((ours.channel.as_str(), &theirs["revision"]), ("2/edge", &ours.revision.into()));
    assert_eq!(theirs["bases"][0]["channel"], ours.base.track());
}
