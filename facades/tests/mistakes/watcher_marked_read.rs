juju_api_facades::facade! {
    pub watcher StockWatcher: any;
    v1 { read fn next(); fn stop(); }
}

fn main() {}
