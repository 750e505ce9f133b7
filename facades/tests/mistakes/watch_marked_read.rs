juju_api_facades::facade! {
    pub Shop: model;
    v1 {
        read watch fn watch_stock() -> StockWatcher;
    }
}

fn main() {}
