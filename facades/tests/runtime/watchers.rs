use futures_util::FutureExt;
use juju_api_facades::tags::UnitTag;
use juju_api_transport::{Deadline, TransportError, TransportErrorKind};
use serde_json::json;

use crate::script::shop;

#[tokio::test]
async fn the_first_event_comes_from_the_start_and_dropping_stops() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"watcher-id": "7", "changes": ["a"]}));
    script.respond(json!({"watcher-id": "", "changes": ["b"]}));
    let mut watcher = shop.watch_stock().await.unwrap();
    assert_eq!(watcher.try_next().await.unwrap().unwrap(), ["a"]);
    assert_eq!(watcher.try_next().await.unwrap().unwrap(), ["b"]);
    drop(watcher);
    assert_eq!(script.sent(), ["Shop(1).WatchStock", "NamesWatcher(1)#7.Next", "NamesWatcher(1)#7.Stop"]);
    assert_eq!(script.deadlines.lock().unwrap()[1], Deadline::Never);
}

#[tokio::test]
async fn giving_up_on_a_wait_loses_no_event() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"AllId": "7"}));
    let mut watcher = shop.watch_everything().await.unwrap();
    assert!(watcher.try_next().now_or_never().is_none());
    script.respond(json!({"item-count": 4}));
    assert_eq!(watcher.try_next().await.unwrap().unwrap().item_count, 4);

    script.respond(json!({}));
    watcher.stop().await.unwrap();
    assert_eq!(script.sent()[1..], ["EverythingWatcher(1)#7.Next", "EverythingWatcher(1)#7.Stop"]);
}

#[tokio::test]
async fn an_error_reaches_the_reader_and_ends_the_stream() {
    let (script, shop) = shop(&[1], "2.9.45");
    script.respond(json!({"AllId": "7"}));
    let mut watcher = shop.watch_everything().await.unwrap();
    script.frame(Err(TransportError::new(TransportErrorKind::Disconnected, "cut").never_sent()));
    assert_eq!(watcher.try_next().await.unwrap_err().to_string(), "EverythingWatcher.Next: cut");
    assert_eq!(watcher.try_next().await.unwrap(), None);
}

#[tokio::test]
async fn a_start_that_was_abandoned_still_stops_its_watcher() {
    let (script, shop) = shop(&[1], "2.9.45");
    assert!(shop.watch_stock().now_or_never().is_none());
    script.respond(json!({"watcher-id": "7"}));
    tokio::task::yield_now().await;
    assert_eq!(script.sent(), ["Shop(1).WatchStock", "NamesWatcher(1)#7.Stop"]);
}

#[tokio::test]
async fn each_item_of_a_bulk_start_stands_alone() {
    let (script, shop) = shop(&[1], "2.9.45");
    let units = ["db/0", "db/1"].map(|id| UnitTag::new(id).unwrap());
    script.respond(json!({"results": [{"watcher-id": "", "error": {"message": "no"}}, {"watcher-id": "8"}]}));
    let watchers = shop.watch_units(&units).await.unwrap();
    assert!(watchers[0].is_err() && watchers[1].is_ok());
    drop(watchers);

    script.respond(json!({"results": [{"watcher-id": "9"}]}));
    assert!(shop.watch_units(&units).await.is_err());
    let stops: Vec<_> = script.sent().into_iter().filter(|call| call.ends_with("Stop")).collect();
    assert_eq!(stops, ["NamesWatcher(1)#8.Stop", "NamesWatcher(1)#9.Stop"]);
}

juju_api_facades::facade! {
    pub watcher NewNamesWatcher extends crate::shop::NamesWatcher;
    v2: v1 {}
}

#[tokio::test]
async fn an_extension_of_the_connection_adds_a_version_to_a_watcher() {
    use juju_api_facades::__private::{Declared, Handle};

    let (script, connection) =
        crate::script::connect_extended(&[("Shop", &[1]), ("NamesWatcher", &[2])], NewNamesWatcher::INFO);
    let shop: crate::shop::Shop = Handle::client(connection).unwrap();
    script.respond(json!({"watcher-id": "7"}));
    script.respond(json!({}));
    shop.watch_stock().await.unwrap().stop().await.unwrap();
    assert_eq!(script.sent(), ["Shop(1).WatchStock", "NamesWatcher(2)#7.Stop"]);
}
