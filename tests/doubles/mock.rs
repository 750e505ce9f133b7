use std::future::pending;
use std::time::Duration;

use juju_api::facades::Admin;
use juju_api::tags::UnitTag;
use juju_api::transport::{TransportError, TransportErrorKind};
use juju_api::types::{ErrorCode, ServerError};
use juju_api::{Connection, ErrorKind, RawCall};
use juju_api_testing::Mock;
use serde_json::json;

use crate::support::*;

async fn client(mock: &Mock) -> Shop {
    mock.connect().await.unwrap().facade().unwrap()
}

fn stock(count: u64) -> juju_api::Result<Stock> {
    Ok(Stock::default().with_count(count))
}

#[tokio::test]
async fn calls_are_answered_and_kept_with_their_types() {
    let mock = shop();
    let connection = Connection::connect(mock.config().model_uuid(MODEL)).await.unwrap();
    let shop: Shop = connection.facade().unwrap();
    shop.order(&order("tea")).await.unwrap();
    assert!(shop.order(&order("unicorn")).await.unwrap_err().is_not_found());
    assert_eq!(shop.stock().await.unwrap().count, 9);

    assert_eq!(mock.calls(Shop::ORDER), [order("tea"), order("unicorn")]);
    let received = mock.received();
    assert_eq!(received.iter().map(|call| &call.method).collect::<Vec<_>>(), ["Order", "Order", "Stock"]);
    assert_eq!(received[0].model.as_deref(), Some(MODEL));
    assert_eq!(received[0].to_string(), r#"Shop(2).Order {"card":"REDACTED","item":"tea"}"#);
    assert!(!format!("{mock:?}").contains(SECRET));
    mock.verify().unwrap();
}

#[tokio::test]
async fn single_answers_come_first_and_the_newest_standing_one_after() {
    let mock = Mock::new();
    mock.on(Shop::STOCK, |()| stock(0)).once(Shop::STOCK, stock(1)).once(Shop::STOCK, stock(2));
    mock.on(Shop::STOCK, |()| stock(3));
    assert_says(mock.verify(), &["an answer to Shop.Stock was never asked for"]);
    let shop = client(&mock).await;
    for expected in [1, 2, 3, 3] {
        assert_eq!(shop.stock().await.unwrap().count, expected);
    }
    mock.verify().unwrap();
}

#[tokio::test]
async fn each_item_of_a_bulk_answer_has_its_own_outcome() {
    let mock = Mock::new();
    mock.once(Shop::KEYS, Ok(vec![Err(not_found("no db/0")), Ok("key".into())]));
    let keys = client(&mock).await.keys(["db/0", "db/1"].map(|id| UnitTag::new(id).unwrap())).await.unwrap();
    assert!(keys[0].as_ref().unwrap_err().is_not_found());
    assert_eq!(keys[1].as_ref().unwrap().expose(), "key");
}

#[tokio::test]
async fn an_unexpected_call_shows_itself_and_is_remembered() {
    let mock = Mock::new();
    mock.on(Shop::STOCK, |()| stock(1));
    let connection = mock.connect().await.unwrap();
    let shown = r#"no answer to Shop(2).Order {"card":"REDACTED","item":"tea"}"#;
    assert_says(connection.facade::<Shop>().unwrap().order(&order("tea")).await, &[shown, "answers Shop.Stock"]);
    assert_says(connection.pinger().unwrap().ping().await, &["no answer to Pinger(1).Ping"]);
    let raw = RawCall::new("Shop", "Pay").params(json!({"card": SECRET}));
    assert_says(connection.call(raw).await, &["Shop(2).Pay <18 bytes>"]);
    assert_says(mock.verify(), &[shown, "Pinger", "Pay"]);
}

#[tokio::test]
async fn it_can_be_an_older_controller() {
    let mock = shop();
    mock.serve::<Shop>([1]).server_version("2.9.45".parse().unwrap());
    let connection = mock.connect().await.unwrap();
    assert_eq!(connection.server_version().unwrap().to_string(), "2.9.45");
    let gift = connection.facade::<Shop>().unwrap().order(&order("tea").with_gift(true)).await;
    assert!(gift.unwrap_err().is_unsupported());
    assert!(mock.received().is_empty());

    assert!(mock.serve::<Shop>([]).connect().await.unwrap().facade::<Shop>().unwrap_err().is_unsupported());
}

#[tokio::test]
async fn a_login_can_be_refused() {
    let mock = Mock::new();
    mock.once(Admin::LOGIN, Err(ServerError::new(ErrorCode::Unauthorized, "no").into()));
    assert!(mock.connect().await.unwrap_err().is_unauthorized());
    assert_eq!(mock.connect().await.unwrap().user().unwrap().id(), "admin");
}

#[tokio::test(start_paused = true)]
async fn the_link_can_fail_or_stall() {
    let mock = shop();
    let cut = || TransportError::new(TransportErrorKind::Disconnected, "cut").into();
    mock.once(Shop::STOCK, Err(cut())).once(Shop::ORDER, Err(cut()));
    let shop = client(&mock).await;
    assert_eq!(shop.stock().await.unwrap().count, 10);
    assert!(shop.order(&order("tea")).await.unwrap_err().may_have_been_applied());
    assert_eq!((mock.calls(Shop::STOCK).len(), mock.calls(Shop::ORDER).len()), (2, 1));

    mock.on_async(Shop::STOCK, |()| pending());
    assert_eq!(shop.with_timeout(Duration::from_secs(1)).stock().await.unwrap_err().kind(), ErrorKind::Timeout);
}

#[tokio::test]
async fn a_watcher_waits_and_ends_with_its_connection() {
    let mock = shop();
    let connection = mock.connect().await.unwrap();
    let shop: Shop = connection.facade().unwrap();
    drop(shop.watch_orders().await.unwrap());
    assert_eq!(mock.received().pop().map(|call| (call.method, call.watcher)), Some(("Stop".into(), Some("1".into()))));

    let mut orders = shop.watch_orders().await.unwrap();
    assert!(orders.try_next().await.unwrap().unwrap().is_empty());
    shop.order(&order("tea")).await.unwrap();
    assert_eq!(orders.try_next().await.unwrap().unwrap(), ["tea"]);
    assert!(is_waiting(orders.try_next()));
    connection.close().await;
    assert_eq!(orders.try_next().await.unwrap_err().kind(), ErrorKind::Closed);
}
