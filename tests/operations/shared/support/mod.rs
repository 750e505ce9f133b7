//! What the tests of operations begin with.

mod charm;

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use juju_api::{Controller, Model};
use tokio::time::{sleep, timeout};

#[allow(unused_imports)]
pub use self::charm::{TestCharm, file_of};
pub use crate::world::World;

/// Far longer than any step takes, so that only a hang reaches it.
pub const PATIENCE: Duration = Duration::from_secs(180);

/// A name that no other test uses, and that suits a model, user, cloud or application.
pub fn unique(stem: &str) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("{stem}-p{}s{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let ask = async {
        loop {
            match probe().await {
                Some(answer) => return answer,
                None => sleep(Duration::from_millis(200)).await,
            }
        }
    };
    timeout(PATIENCE, ask).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}

impl World {
    /// The controller, as its superuser.
    pub async fn controller(&self) -> Controller {
        Controller::connect(self.config()).await.unwrap()
    }

    /// A new, empty model, as the superuser.
    pub async fn model(&self) -> Model {
        self.controller().await.add_model(unique("test").as_str()).await.unwrap()
    }
}
