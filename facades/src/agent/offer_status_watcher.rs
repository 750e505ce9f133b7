use crate::prelude::*;

facade! {
    /// Changes in the status of an offer.
    pub watcher OfferStatusWatcher: model;

    v1 {
        fn next() -> changes: Vec<OfferStatusChange>;
        fn stop();
    }

    struct OfferStatusChange { offer_name: Text, status: EntityStatus }
}
