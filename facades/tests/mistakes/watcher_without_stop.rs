juju_api_facades::facade! {
    pub watcher StockWatcher: any;
    v1 { fn next(); }
}

fn main() {}
