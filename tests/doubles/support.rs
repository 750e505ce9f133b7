//! A user's own facade, a mock that serves it, and recordings of that mock.

use std::future::pending;
use std::path::PathBuf;

use futures_util::FutureExt;
use juju_api::tags::UnitTag;
use juju_api::transport::{TransportError, TransportErrorKind};
use juju_api::types::{Entity, ErrorCode, Secret, ServerError, Text};
use juju_api::{Connection, Error, Result, WatchStart, facade};
use juju_api_testing::{Mock, Recorder, Replay};
use tempfile::TempDir;

pub use crate::common::{SECRET, assert_says};

pub const MODEL: &str = "aaaaaa11-0000-4000-8000-000000000001";

facade! {
    pub Shop: any;
    v1 {
        read fn stock() -> Stock;
        fn order(Order);
        read bulk fn keys(entities: [Entity<UnitTag>]) -> [result: Secret<Text>];
        watch fn watch_orders() -> OrderWatcher;
    }
    v2: v1 { change order { + gift } }

    struct Stock { count: u64 }
    struct Order { item: Text, gift: Option<bool>, card: Secret<Text> }
}

facade! {
    pub watcher OrderWatcher: any;
    v1 { fn next() -> changes: Vec<Text>; fn stop(); }
}

pub fn order(item: &str) -> Order {
    Order::default().with_item(item).with_card(SECRET)
}

pub fn not_found(message: &str) -> Error {
    ServerError::new(ErrorCode::NotFound, message).into()
}

/// A shop with ten items, whose watcher reports each order.
pub fn shop() -> Mock {
    let mock = Mock::new();
    let (orders, seen) = tokio::sync::watch::channel(Vec::<Text>::new());
    let stock = seen.clone();
    mock.on(Shop::STOCK, move |()| Ok(Stock::default().with_count(10 - stock.borrow().len() as u64)))
        .on(Shop::KEYS, |units| Ok(units.iter().map(|_| Ok(SECRET.into())).collect()))
        .on(Shop::WATCH_ORDERS, |()| Ok(WatchStart::new("1", Vec::new())))
        .on(Shop::ORDER, move |order| match order.item.as_str() {
            "unicorn" => Err(not_found("no unicorn")),
            "cut" => Err(TransportError::new(TransportErrorKind::Disconnected, "the link was cut").into()),
            _ => {
                orders.send_modify(|orders| orders.push(order.item));
                Ok(())
            }
        });
    let mut reported = 0;
    mock.on_async(OrderWatcher::NEXT, move |()| {
        let (mut seen, index) = (seen.clone(), reported);
        reported += 1;
        async move {
            let item = seen.wait_for(|orders| orders.len() > index).await.map(|orders| orders[index].clone());
            if let Ok(item) = item { Ok(vec![item]) } else { pending().await }
        }
    });
    mock
}

pub struct Recording(TempDir);

impl Recording {
    pub fn of(recorder: &Recorder) -> Self {
        let recording = Self(TempDir::new().unwrap());
        recorder.save(recording.path()).unwrap();
        recording
    }

    pub fn holding(content: impl AsRef<[u8]>) -> Self {
        let recording = Self(TempDir::new().unwrap());
        std::fs::write(recording.path(), content).unwrap();
        recording
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("shop.json")
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(self.path()).unwrap()
    }

    pub async fn replay(&self) -> (Replay, Shop) {
        let replay = Replay::open(self.path()).unwrap();
        let shop = Connection::connect(replay.config()).await.unwrap().facade().unwrap();
        (replay, shop)
    }
}

/// Records what `program` does with a fresh shop.
pub async fn record(program: impl AsyncFnOnce(Shop) -> Result<()>) -> Recording {
    let mock = shop();
    let recorder = Recorder::over(mock.clone());
    let connection = Connection::connect(mock.config().connector(recorder.clone())).await.unwrap();
    program(connection.facade().unwrap()).await.unwrap();
    Recording::of(&recorder)
}

pub fn is_waiting(future: impl Future) -> bool {
    future.now_or_never().is_none()
}
