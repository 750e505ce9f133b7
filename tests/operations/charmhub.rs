//! The client of Charmhub, on the fake's catalog and on scripted downloads.

use juju_api::ErrorKind;
use juju_api::charmhub::{Charmhub, DownloadCharm};
use juju_api::transport::{Connector, HttpRequest, HttpResponse, Socket, Target, TransportError, async_trait};
use juju_api_testing::{FakeCharm, FakeController};
use serde_json::json;
use sha2::{Digest, Sha256};

#[tokio::test(start_paused = true)]
async fn the_fake_lists_what_was_published() {
    let fake = FakeController::in_memory();
    fake.publish(FakeCharm::new("blog").channel("2/edge").revision(41).base("ubuntu@24.04")).unwrap();
    let hub = fake.charmhub();
    assert_eq!(hub.find("blo").await.unwrap()[0].name, "blog");
    assert_eq!(hub.find("a&q=b c").await.unwrap(), []);
    let [release] = &hub.info("blog").await.unwrap().releases[..] else { panic!("not one release") };
    assert_eq!((release.channel.as_str(), release.revision, release.base.track()), ("2/edge", 41, "24.04"));
    assert!(hub.info("absent").await.unwrap_err().is_not_found());
    assert_eq!(hub.info("../find").await.unwrap_err().kind(), ErrorKind::InvalidInput);
}

/// Says that the archive holds `archive`, and then redirects to this URL.
struct Redirecting(&'static str);

#[async_trait]
impl Connector for Redirecting {
    async fn connect(&self, _: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        unreachable!()
    }

    async fn http(&self, target: &Target, request: &HttpRequest) -> Result<HttpResponse, TransportError> {
        let hash: String = Sha256::digest("archive").iter().map(|byte| format!("{byte:02x}")).collect();
        let charm = json!({"revision": 3, "download": {"url": "https://127.0.0.1/get", "hash-sha-256": hash}});
        Ok(match (target.addresses[0].as_str(), request.route()) {
            (_, "/v2/charms/refresh") => HttpResponse::new(200, json!({"results": [{"charm": charm}]}).to_string()),
            ("https://127.0.0.2", route) => HttpResponse::new(200, &route[1..]),
            _ => HttpResponse::new(302, "").with_header("Location", self.0),
        })
    }
}

#[tokio::test]
async fn a_download_follows_redirects_and_appears_only_if_it_is_intact() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("db.charm");
    let hub = |next| Charmhub::at("https://127.0.0.1").connector(Redirecting(next));
    assert_eq!(hub("https://127.0.0.2/archive").download("db", &path).await.unwrap(), 3);

    for (next, words) in [("https://127.0.0.2/damaged", "checksum"), ("http://127.0.0.2/", "https"), ("/get", "hops")] {
        let error = hub(next).download("db", &path).await.unwrap_err();
        assert!(error.kind() == ErrorKind::BadReply && error.to_string().contains(words), "{error}");
    }
    let both = DownloadCharm::new("db").revision(3).channel("edge");
    for (fetch, path) in
        [(both, &*path), (DownloadCharm::new("db"), directory.path()), (DownloadCharm::new("db"), &path.join("x"))]
    {
        assert_eq!(hub("").download(fetch, path).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    assert_eq!(std::fs::read(&path).unwrap(), b"archive");
    assert_eq!(std::fs::read_dir(directory.path()).unwrap().count(), 1);
}
