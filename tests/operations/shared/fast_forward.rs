//! The interval of `update-status`, which must come back however the work ends.

use std::future::pending;
use std::time::Duration;

use juju_api::{Error, ErrorKind, Model};

use super::support::{World, eventually};

in_every_world![the_interval_is_put_back];

const KEY: &str = "update-status-hook-interval";
const FAST: Duration = Duration::from_secs(10);

async fn interval(model: &Model) -> juju_api::Result<(String, bool)> {
    let setting = model.config().await?.remove(KEY).unwrap();
    Ok((setting.value.as_str().unwrap().to_owned(), setting.source == "model"))
}

async fn the_interval_is_put_back(world: &World) {
    let model = world.model().await;
    let usual = interval(&model).await.unwrap();
    assert_eq!(model.fast_forward(FAST, interval(&model)).await.unwrap().0, "10000ms");
    assert_eq!(interval(&model).await.unwrap(), usual);

    model.set_config([(KEY, "7m")]).await.unwrap();
    let own = ("7m".to_owned(), true);
    let failing = async { Err::<(), _>(Error::msg(ErrorKind::Other, "mine")) };
    assert_eq!(model.fast_forward(FAST, failing).await.unwrap_err().to_string(), "mine");
    assert_eq!(interval(&model).await.unwrap(), own);

    let copy = model.clone();
    let panicking = tokio::spawn(async move { copy.fast_forward::<(), Error>(FAST, async { panic!("mine") }).await });
    assert!(panicking.await.unwrap_err().is_panic());
    assert_eq!(interval(&model).await.unwrap(), own);

    tokio::select! {
        _ = model.fast_forward::<(), Error>(FAST, pending()) => unreachable!(),
        () = eventually("the change", async || (interval(&model).await.unwrap() != own).then_some(())) => {}
    }
    eventually("the interval", async || (interval(&model).await.unwrap() == own).then_some(())).await;
}
