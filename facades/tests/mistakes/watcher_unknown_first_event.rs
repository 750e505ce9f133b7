juju_api_facades::facade! {
    #[first_event = later]
    pub watcher StockWatcher: any;
    v1 { fn next(); fn stop(); }
}

fn main() {}
