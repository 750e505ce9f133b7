use juju_api_facades::__private::Handle;
use juju_api_facades::ErrorKind;
use serde_json::json;

use crate::script::{connect, shop};
use crate::shop::{Line, Order, Shop};

/// The version that carries this order, or the refusal, in which case nothing may have been sent.
async fn version_for(order: &Order, versions: &[u32], release: &str) -> Result<String, String> {
    let (script, shop) = shop(versions, release);
    script.respond(json!({}));
    match shop.order(order).await {
        Ok(()) => Ok(script.sent()[0][..7].to_owned()),
        Err(error) => {
            assert_eq!((error.kind(), script.sent()), (ErrorKind::Unsupported, vec![]));
            Err(error.to_string())
        }
    }
}

#[tokio::test]
async fn each_call_takes_the_highest_version_that_has_its_method() {
    let (script, shop) = shop(&[1, 2, 3, 4], "3.6.0");
    (0..4).for_each(|_| script.respond(json!({})));
    shop.stock().await.unwrap();
    shop.default_cloud().await.unwrap();
    shop.wait().await.unwrap();
    shop.pin(2).stock().await.unwrap();
    assert_eq!(script.sent(), ["Shop(3).Stock", "Shop(1).DefaultCloud", "Shop(3).APIWait", "Shop(2).Stock"]);
    assert_eq!(shop.versions(), [1, 2, 3]);
    assert!(shop.supports(Shop::WAIT) && !shop.pin(2).supports(Shop::WAIT));
}

#[tokio::test]
async fn without_a_shared_version_both_lists_are_named() {
    let error = Handle::client::<Shop>(connect(&[8, 9], "5.0.0").1).unwrap_err();
    assert_eq!(
        error.to_string(),
        "no shared version of Shop: this client has [1, 2, 3], and Juju 5.0.0 serves [8, 9]; declare one of those with \
         `extends` in `facade!`, or make a raw call"
    );
    let error = shop(&[2, 3], "3.6.0").1.default_cloud().await.unwrap_err();
    assert_eq!(error.to_string(), "Shop.DefaultCloud: the method is in versions [1], but Juju 3.6.0 serves [2, 3]");
}

#[tokio::test]
async fn a_field_that_would_be_ignored_is_refused() {
    let dry = Order::default().with_lines([Line::default(), Line::default().with_dry_run(true)]);
    assert_eq!(version_for(&dry, &[1, 2], "2.9.45").await.unwrap(), "Shop(2)");
    let refusal = version_for(&dry, &[1], "2.9.45").await.unwrap_err();
    assert!(refusal.contains("`lines.dry_run` is set") && refusal.contains(r#".waive("lines.dry_run")"#), "{refusal}");

    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({}));
    shop.waive("lines.dry_run").order(&dry).await.unwrap();
    assert!(script.sent()[0].contains(r#""dry-run":true"#));
}

#[tokio::test]
async fn a_dropped_field_goes_to_an_older_version() {
    let old = Order::default().with_series("jammy");
    assert_eq!(version_for(&old, &[1, 2, 3], "3.6.0").await.unwrap(), "Shop(2)");
    assert!(version_for(&old.with_gift(true), &[1, 2, 3], "3.6.0").await.is_err());
}

#[tokio::test]
async fn a_release_bound_covers_its_whole_line_and_no_unknown_server() {
    let gift = Order::default().with_gift(false);
    for (release, fits) in [("3.1.1", false), ("3.1.2", true), ("3.6.99.1", true), ("4.0-beta1", false), ("", false)] {
        assert_eq!(version_for(&gift, &[3], release).await.is_ok(), fits, "{release}");
    }
    assert!(shop(&[1], "2.5.9").1.supports(Shop::INFO));
    let newer = shop(&[1], "2.9.0").1;
    assert!(newer.info().await.unwrap_err().is_unsupported());
    assert!(newer.waive("info").supports(Shop::INFO));
}
