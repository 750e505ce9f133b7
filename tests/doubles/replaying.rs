//! What a replay lets vary, and how it reports the rest.

use juju_api::tags::UnitTag;

use crate::support::*;

/// Reads before and after an order.
async fn restock() -> Recording {
    record(async |shop| {
        shop.stock().await?;
        shop.stock().await?;
        shop.order(&order("tea")).await?;
        shop.stock().await.map(drop)
    })
    .await
}

#[tokio::test]
async fn a_program_may_poll_more_or_less_often() {
    let recording = restock().await;
    for polls in [0, 1, 5] {
        let (replay, shop) = recording.replay().await;
        for _ in 0..polls {
            assert_eq!(shop.stock().await.unwrap().count, 10);
        }
        shop.order(&order("tea")).await.unwrap();
        assert_eq!(shop.stock().await.unwrap().count, 9);
        replay.verify().unwrap();
    }
}

#[tokio::test]
async fn an_event_waits_for_its_cause() {
    let recording = record(async |shop| {
        let mut orders = shop.watch_orders().await?;
        orders.try_next().await?;
        let tea = order("tea");
        tokio::try_join!(orders.try_next(), shop.order(&tea)).map(drop)
    });
    let (replay, shop) = recording.await.replay().await;
    let mut orders = shop.watch_orders().await.unwrap();
    orders.try_next().await.unwrap();
    assert!(is_waiting(orders.try_next()));
    shop.order(&order("tea")).await.unwrap();
    assert_eq!(orders.try_next().await.unwrap().unwrap(), ["tea"]);

    assert!(is_waiting(orders.try_next()));
    replay.verify().unwrap();
    shop.stock().await.unwrap_err();
    assert_says(orders.try_next().await, &["diverged: Shop(2).Stock with {} was not recorded"]);
}

#[tokio::test(start_paused = true)]
async fn a_read_waits_a_while_for_the_write_before_it() {
    let recording = record(async |shop| {
        shop.order(&order("tea")).await?;
        shop.stock().await.map(drop)
    })
    .await;
    let (_, shop) = recording.replay().await;
    assert_eq!(tokio::try_join!(shop.stock(), shop.order(&order("tea"))).unwrap().0.count, 9);

    let (_, shop) = recording.replay().await;
    assert_says(shop.stock().await, &["recorded after entry 2, Shop(2).Order, which has not been made"]);
}

#[tokio::test]
async fn a_read_never_gets_an_answer_from_before_a_write() {
    let recording = record(async |shop| {
        shop.stock().await?;
        shop.order(&order("tea")).await
    });
    let (_, shop) = recording.await.replay().await;
    shop.order(&order("tea")).await.unwrap();
    assert_says(shop.stock().await, &["recorded only before entry 3, Shop(2).Order"]);
}

#[tokio::test]
async fn a_divergence_shows_the_difference_and_is_remembered() {
    let recording = restock().await;
    let (replay, shop) = recording.replay().await;
    let difference = [
        "shop.json diverged: Shop(2).Order differs from entry 4",
        "\n  params.gift: recorded nothing, sent true\n  params.item: recorded \"tea\", sent \"coffee\"",
    ];
    assert_says(shop.order(&order("coffee").with_gift(true)).await, &difference);
    assert_says(shop.stock().await, &difference);
    assert_says(replay.verify(), &difference);

    let (_, shop) = recording.replay().await;
    assert_says(shop.pin(1).stock().await, &["version: recorded 2, sent 1"]);

    let (_, shop) = recording.replay().await;
    let keys = shop.keys([UnitTag::new("db/0").unwrap()]).await;
    assert_says(keys, &["Shop(2).Keys", "unit-db-0", "was not recorded", "entry 4, Shop(2).Order"]);
}

#[tokio::test]
async fn a_write_must_be_made_exactly_as_often() {
    let (replay, shop) = restock().await.replay().await;
    shop.stock().await.unwrap();
    assert_says(replay.verify(), &["never made:\n  entry 4, Shop(2).Order"]);
    shop.order(&order("tea")).await.unwrap();
    assert_says(shop.order(&order("tea")).await, &["more often than the 1 recorded"]);
}

#[tokio::test]
async fn secrets_and_ignored_keys_may_differ() {
    let (replay, shop) = restock().await.replay().await;
    replay.ignore("item");
    shop.order(&order("coffee").with_card("another")).await.unwrap();
}
